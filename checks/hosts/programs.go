package hosts

// How settings and messages name gatehouse's own programs.
const (
	// NPMPackage has a scope, because the plain name is someone else's. A platform's package adds -OS-CPU.
	NPMPackage = "@gatehouse/gatehouse"
	// NPXCommand starts the project's copy of that package, and never fetches one.
	NPXCommand = "npx --no-install " + NPMPackage
	// LauncherFolder, in the home folder, holds the launchers that personal settings run.
	LauncherFolder = ".config/gatehouse"
)
