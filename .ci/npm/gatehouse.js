#!/usr/bin/env node
// Starts the native gatehouse of this platform's package. Hooks do not come through here.
"use strict";

const { spawn } = require("node:child_process");

const exitUnknown = 2;

function fail(message) {
  console.error(`gatehouse: ${message}`);
  process.exit(exitUnknown);
}

function nativeProgram() {
  const name = `${require("./package.json").name}-${process.platform}-${process.arch}`;
  const file = process.platform === "win32" ? "gatehouse.exe" : "gatehouse";
  try {
    return require.resolve(`${name}/bin/${file}`);
  } catch {
    fail(`the package ${name} is not installed; run npm install, without --omit=optional`);
  }
}

function run(args) {
  const child = spawn(nativeProgram(), args, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", (error) => fail(error.message));
  child.on("exit", (status) => process.exit(status ?? exitUnknown));
}

// The MCP server's entry in a host's settings calls this.
exports.run = run;

if (require.main === module) {
  run(process.argv.slice(2));
}
