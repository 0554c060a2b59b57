package shell

// launcherSyntax says how a program is told to start another.
type launcherSyntax struct {
	programs WordList
	// verbs are the subcommands that start a program. One is needed, unless there are none or isVerbOptional is set.
	verbs          WordList
	isVerbOptional bool
	// valueOptions take a value, as folderOptions and packageOptions also do.
	valueOptions WordList
	// folderOptions name the folder in which the program runs.
	folderOptions WordList
	// packageOptions name a package of a workspace to run it in, and allPackagesOptions run it in each.
	packageOptions, allPackagesOptions WordList
	// ownOperands counts the words before the program, such as the 5 in "timeout 5 make".
	ownOperands int
	// endsAtDashes is set if any words of its own may come before a "--", as in "mise exec go@1 -- go test".
	endsAtDashes bool
	// dropsDashes is set if it removes a "--" after the program's name, as in "npm exec jest -- -t adds".
	dropsDashes bool
	// takesScripts is set if a word with no verb, or after "run", may be a script or a program. See [Command.Launched].
	takesScripts bool
	// isPlain is set if it finds the program as the shell would, and does nothing to files itself.
	isPlain bool
}

const (
	// Pythons are the names of Python's interpreter.
	Pythons WordList = "python* py"
	// NodePackageManagers start programs, and also run the scripts of a package.json.
	NodePackageManagers WordList = "npm pnpm yarn bun"
	// NodeAllPackagesOptions make one of them work in each package of a workspace.
	NodeAllPackagesOptions WordList = "-r --recursive --workspaces -ws --ws"

	nodeFolderOptions  WordList = "-C --dir --cwd"
	nodePackageOptions WordList = "-w --workspace -F --filter"
)

// launchers is the one list of programs that only start another.
var launchers = []launcherSyntax{
	{programs: "env", valueOptions: "-u --unset", folderOptions: "-C --chdir", isPlain: true},
	{programs: "sudo", valueOptions: "-u -g --user --group", isPlain: true},
	{programs: "timeout", valueOptions: "-k -s --kill-after --signal", ownOperands: 1, isPlain: true},
	{programs: "nice", valueOptions: "-n", isPlain: true},
	{programs: "command builtin exec nohup time stdbuf", isPlain: true},
	{programs: "rtk", verbs: "proxy test err summary", isVerbOptional: true, isPlain: true},

	{programs: "cross-env corepack"},
	{programs: "c8 nyc xvfb-run", valueOptions: "-e -p --reporter"},
	{programs: "dotenv", verbs: "run", isVerbOptional: true, valueOptions: "-e -f --file -c -v"},
	{programs: "doppler op infisical dotenvx aws-vault", verbs: "run exec", endsAtDashes: true},
	{programs: "mise", verbs: "exec x", folderOptions: "-C --cd", endsAtDashes: true},
	{programs: "bundle asdf rbenv pyenv composer", verbs: "exec"},
	{programs: "go", verbs: "tool", folderOptions: "-C"},

	{
		programs:       "npx bunx pnpx",
		valueOptions:   "-p --package --prefix",
		folderOptions:  nodeFolderOptions,
		packageOptions: nodePackageOptions,
		dropsDashes:    true,
	},
	{
		programs:           "pnpm",
		verbs:              "exec dlx",
		valueOptions:       "--package",
		folderOptions:      nodeFolderOptions + " --prefix",
		packageOptions:     "-F --filter",
		allPackagesOptions: NodeAllPackagesOptions,
		dropsDashes:        true,
		takesScripts:       true,
	},
	{
		programs:           "npm yarn bun",
		verbs:              "exec x dlx",
		valueOptions:       "-p --package --prefix",
		folderOptions:      nodeFolderOptions,
		packageOptions:     nodePackageOptions,
		allPackagesOptions: NodeAllPackagesOptions,
		dropsDashes:        true,
		takesScripts:       true,
	},

	{programs: "uvx", valueOptions: "-p --python --from --with", folderOptions: "--directory"},
	{
		programs:       "uv poetry pipenv pdm hatch rye pixi conda mamba micromamba",
		verbs:          "run",
		valueOptions:   "--with --extra --group --python -p -n -e --prefix --project --env-file --manifest-path",
		folderOptions:  "-C --directory --cwd",
		packageOptions: "--package",
	},
	{programs: "coverage", verbs: "run", valueOptions: "--source --rcfile"},

	{programs: "node " + Pythons, takesScripts: true},
	{programs: "php", valueOptions: "-d -c", takesScripts: true},
}
