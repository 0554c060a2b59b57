// Prints a package.json.
//   node manifest.js main VERSION OS/ARCH...
//   node manifest.js platform VERSION OS/ARCH
"use strict";

const [kind, version, ...goPlatforms] = process.argv.slice(2);

// The plain name is someone else's. checks/hosts/programs.go has this one too.
const mainName = "@gatehouse/gatehouse";

// Go's names, and Node's.
const systems = { linux: "linux", darwin: "darwin", windows: "win32" };
const processors = { amd64: "x64", arm64: "arm64" };

function mainPackage() {
  // Only those that are built are listed, because npm ci fails on one that it has never seen.
  const optionalDependencies = {};
  for (const goPlatform of goPlatforms) {
    optionalDependencies[platformPackage(goPlatform).name] = version;
  }
  return {
    name: mainName,
    description: "Hold a coding agent to its plan, its tests and its workflow",
    main: "gatehouse.js",
    bin: { gatehouse: "gatehouse.js" },
    engines: { node: ">=18" },
    optionalDependencies,
  };
}

function platformPackage(goPlatform) {
  const [goOS, goArch] = goPlatform.split("/");
  const os = systems[goOS];
  const cpu = processors[goArch];
  if (!os || !cpu) {
    throw new Error(`there is no npm package for ${goPlatform}`);
  }
  return {
    name: `${mainName}-${os}-${cpu}`,
    description: `The programs of gatehouse for ${goPlatform}`,
    os: [os],
    cpu: [cpu],
    preferUnplugged: true,
  };
}

const manifest = kind === "main" ? mainPackage() : platformPackage(goPlatforms[0]);
console.log(JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2));
