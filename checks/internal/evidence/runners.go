package evidence

import (
	"slices"
	"strings"
)

// launcher is a program that starts the one named after it.
type launcher struct {
	programs string
	// verbs must come first, if there are any.
	verbs string
	// valued are its options that take a value, besides those that choose a folder or a package.
	valued string
}

var launchers = []launcher{
	{programs: "npx bunx pnpx uvx cross-env c8 nyc xvfb-run dotenv corepack", valued: "-p --package --from --with -e --reporter"},
	{programs: "npm pnpm yarn bun", verbs: "exec x dlx", valued: "--package"},
	{programs: "uv poetry pipenv pdm hatch rye pixi conda mamba micromamba coverage", verbs: "run", valued: "--with --extra --group --python -p -n -e --source --rcfile"},
	{programs: "bundle asdf mise rbenv pyenv composer", verbs: "exec"},
	{programs: "go", verbs: "tool"},
	{programs: "php", valued: "-d -c"},
}

// runner is a program that runs tests.
type runner struct {
	programs string
	// verbs are the operands of which it needs one, if there are any. A closing * matches any rest.
	verbs string
	// valued are its options that take a value, and filters those of them that pick tests by name.
	valued, filters string
	// idle are the options and verbs with which it runs no test.
	idle string
	// reports is where it leaves JUnit XML.
	reports string
}

var runners = []runner{
	{programs: "go", verbs: "test", filters: "-run -skip --run", idle: "-c -list --list -n",
		valued: "-count -timeout -tags -parallel -p -bench -benchtime -coverprofile -coverpkg -covermode -cpu -fuzz -fuzztime -o -ldflags -exec -shuffle -vet"},
	{programs: "gotestsum", filters: "-run", valued: "--format -f --junitfile --jsonfile -count -timeout -tags"},
	{programs: "vitest jest", filters: "--testNamePattern -t --testPathPattern --testPathPatterns --project",
		valued: "--reporter --reporters --config -c --outputFile --maxWorkers --pool --environment --env -r --exclude",
		idle:   "list init bench --init --listTests --showConfig --clearCache -v"},
	{programs: "mocha tap", filters: "--grep -g --fgrep -f", valued: "--reporter -R --config --timeout -t --require -r --exclude", idle: "init"},
	{programs: "ava", filters: "--match -m", valued: "--config -c --timeout"},
	{programs: "node tsx", verbs: "--test", filters: "--test-name-pattern", valued: "--test-reporter --test-reporter-destination --import --require -r --loader"},
	{programs: "pytest py.test", filters: "-k -m --deselect", valued: "-c -p -n -o -W --tb --cov --cov-report --junitxml --junit-xml --maxfail --ignore --timeout --durations",
		idle: "--collect-only --co --fixtures --markers --setup-plan --setup-only -V"},
	{programs: "unittest nose2", filters: "-k", valued: "-p -t"},
	{programs: "cargo", verbs: "test t nextest", valued: "--features -F --test --bin --target -j --jobs --profile --test-threads", idle: "--no-run --list list"},
	{programs: "rspec", filters: "--example -e -E --tag -t", valued: "--format -f --out -o --require -r --seed -I", idle: "--init"},
	{programs: "phpunit pest paratest", filters: "--filter --group --testsuite", valued: "-c --configuration --bootstrap --log-junit", idle: "--list-tests --list-suites --list-groups"},
	{programs: "mvn mvnw", verbs: "test verify package install", filters: "-Dtest", idle: "-DskipTests -Dmaven.test.skip", reports: "{,*/,*/*/}target/{surefire,failsafe}-reports/*.xml"},
	{programs: "gradle gradlew", verbs: "test* check build", filters: "--tests", valued: "-x", reports: "{,*/,*/*/}build/test-results/*/*.xml"},
	{programs: "npm pnpm yarn bun", verbs: "test* t e2e* coverage", filters: "--testNamePattern -t --grep -g", valued: "--reporter --reporters --config"},
	{programs: "make just task rake composer turbo nx lerna", verbs: "test* spec check unit* e2e*", valued: "-f", idle: "-n"},
	{programs: "dotnet deno mix swift dart flutter playwright react-scripts artisan rails manage.py ng bazel sbt zig", verbs: "test", filters: "--filter --grep -g"},
	{programs: "cypress", verbs: "run"},
	{programs: "tox nox ctest prove bats", valued: "-e -s"},
}

const (
	// folderOptions make a program work in another folder, and packageOptions in a package of a workspace.
	folderOptions  = "-C --prefix --cwd --dir --directory --root --manifest-path"
	packageOptions = "--workspace -w --filter -F -p --package -pl"
	workspaceTools = "npm pnpm yarn bun cargo uv turbo mvn mvnw"
	idleOptions    = "--help -h --version --dry-run"
	reportOptions  = "--junitxml --junit-xml --log-junit --junitfile --outputFile --outputFile.junit --test-reporter-destination"
	scriptRunners  = "npm pnpm yarn bun make just task rake composer turbo nx lerna"
	containerTools = "docker podman docker-compose"
	interpreters   = "sh bash zsh node tsx python ruby perl"
)

// among reports whether word is in a list parted by spaces, where a closing * matches any rest.
func among(list, word string) bool {
	for entry := range strings.FieldsSeq(list) {
		if prefix, open := strings.CutSuffix(entry, "*"); entry == word || open && strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}

func words(lists ...string) []string { return strings.Fields(strings.Join(lists, " ")) }

func runnerNamed(program string) (runner, bool) {
	at := slices.IndexFunc(runners, func(r runner) bool { return among(r.programs, program) })
	if at < 0 {
		return runner{}, false
	}
	return runners[at], true
}
