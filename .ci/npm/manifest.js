// Prints a package.json: "node manifest.js VERSION" for the main package, and with OS/ARCH after it for a platform's.
"use strict";

const [version, goPlatform] = process.argv.slice(2);

// Go's names, and Node's.
const systems = { linux: "linux", darwin: "darwin", windows: "win32" };
const processors = { amd64: "x64", arm64: "arm64" };

const packageName = (os, cpu) => `gatehouse-${os}-${cpu}`;

function mainPackage() {
  const optionalDependencies = {};
  for (const os of Object.values(systems)) {
    for (const cpu of Object.values(processors)) {
      optionalDependencies[packageName(os, cpu)] = version;
    }
  }
  return {
    name: "gatehouse",
    description: "Hold a coding agent to its plan, its tests and its workflow",
    main: "gatehouse.js",
    bin: { gatehouse: "gatehouse.js" },
    engines: { node: ">=18" },
    optionalDependencies,
  };
}

function platformPackage() {
  const [goOS, goArch] = goPlatform.split("/");
  const os = systems[goOS];
  const cpu = processors[goArch];
  if (!os || !cpu) {
    throw new Error(`there is no npm package for ${goPlatform}`);
  }
  return {
    name: packageName(os, cpu),
    description: `The programs of gatehouse for ${goPlatform}`,
    os: [os],
    cpu: [cpu],
    preferUnplugged: true,
  };
}

const manifest = goPlatform ? platformPackage() : mainPackage();
console.log(JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2));
