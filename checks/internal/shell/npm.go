package shell

import (
	"slices"
	"strings"
)

var (
	packageRunners = []string{"npx", "npm", "pnpm", "pnpx", "yarn", "bun", "bunx", "node"}
	// packageRunnerVerbs may come before the program, as in "npm exec".
	packageRunnerVerbs   = []string{"exec", "x", "dlx", "run"}
	packageRunnerOptions = []string{"-p", "--package", "--prefix", "-w", "--workspace", "-C", "--dir", "--cwd"}
)

// withoutPackageRunner reads "npx gatehouse" and its like as "gatehouse". Any other command stays as it is,
// because what starts a test runner matters to those who read it.
func withoutPackageRunner(words []string) []string {
	if len(words) == 0 || !slices.Contains(packageRunners, ProgramName(words[0])) {
		return words
	}
	args := AfterOptions(words[1:], packageRunnerOptions...)
	if len(args) > 0 && slices.Contains(packageRunnerVerbs, args[0]) {
		args = AfterOptions(args[1:], packageRunnerOptions...)
	}
	if len(args) == 0 {
		return words
	}
	name, _, _ := strings.Cut(ProgramName(args[0]), "@")
	if name != "gatehouse" && name != "gatehouse.js" {
		return words
	}
	own := args[1:]
	if len(own) > 0 && own[0] == "--" {
		own = own[1:]
	}
	return append([]string{"gatehouse"}, own...)
}
