// Usage: node client.cjs TOOLS_FOLDER < calls.json
// Makes the calls against `gatehouse serve` with the official MCP client, and prints what it saw.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const requireTool = createRequire(join(process.argv[2], "package.json"));
const { Client } = requireTool("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = requireTool("@modelcontextprotocol/sdk/client/stdio.js");

async function main() {
  const calls = JSON.parse(readFileSync(0, "utf8")) ?? [];
  const client = new Client({ name: "hosttest", version: "1" });
  // The client would otherwise skip a line of stdout that is not protocol.
  client.onerror = fail;
  await client.connect(new StdioClientTransport({ command: "gatehouse", args: ["serve"], env: process.env }));

  // Once it has listed the tools, the client throws on a result that breaks its output schema.
  const { tools } = await client.listTools();
  const results = [];
  for (const call of calls) {
    results.push(await client.callTool(call).catch((error) => ({ isError: true, thrown: error.message })));
  }
  console.log(JSON.stringify({ instructions: client.getInstructions(), tools, results }));
  await client.close();
}

function fail(error) {
  console.error(error);
  process.exit(1);
}

main().catch(fail);
