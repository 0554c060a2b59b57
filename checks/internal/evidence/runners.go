package evidence

// runner is a program that runs tests.
type runner struct {
	programs wordList
	// verbs are the subcommands that run tests. If there are none, the program needs no subcommand.
	verbs wordList
	// filterOptions pick tests by name. The first is the one that gatehouse uses.
	filterOptions wordList
	// valueOptions are the other options that take a value.
	valueOptions wordList
	// skipArguments are the options and subcommands with which it runs no test.
	skipArguments wordList
	// reportGlob is where it writes JUnit XML.
	reportGlob string
}

var runners = []runner{
	{
		programs:      "go",
		verbs:         "test",
		filterOptions: "-run -skip --run",
		valueOptions: "-count -timeout -tags -parallel -p -bench -benchtime -coverprofile -coverpkg -covermode " +
			"-cpu -fuzz -fuzztime -o -ldflags -exec -shuffle -vet",
		skipArguments: "-c -list --list -n",
	},
	{
		programs:      "gotestsum",
		filterOptions: "-run -skip --run",
		valueOptions: "--format -f --format-icons --junitfile --jsonfile --packages --post-run-command --max-fails " +
			"--hide-summary -count -timeout -tags -parallel -p -coverprofile -coverpkg -covermode",
		skipArguments: "tool help --watch -c -list",
	},
	{
		programs:      "vitest jest",
		filterOptions: "--testNamePattern -t --testPathPattern --testPathPatterns --project",
		valueOptions:  "--reporter --reporters --config -c --outputFile --maxWorkers --pool --environment --env -r --exclude",
		skipArguments: "list init bench --init --listTests --showConfig --clearCache -v",
	},
	{
		programs:      "mocha tap",
		filterOptions: "--grep -g --fgrep -f",
		valueOptions:  "--reporter -R --config --timeout -t --require -r --exclude",
		skipArguments: "init",
	},
	{
		programs:      "playwright",
		verbs:         "test",
		filterOptions: "--grep -g --grep-invert --project --shard",
		valueOptions:  "--reporter --config -c --workers -j --retries --timeout --repeat-each --max-failures --output --trace",
		skipArguments: "--list --ui",
	},
	{
		programs:      "deno",
		verbs:         "test",
		filterOptions: "--filter",
		valueOptions:  "--config -c --reporter --junit-path --import-map --seed",
		skipArguments: "--no-run",
	},
	{programs: "tape uvu jasmine", filterOptions: "--filter", valueOptions: "--require -r --config --ignore -i"},
	{programs: "ava", filterOptions: "--match -m", valueOptions: "--config -c --timeout"},
	{
		programs:      "node tsx",
		verbs:         "--test",
		filterOptions: "--test-name-pattern",
		valueOptions:  "--test-reporter --test-reporter-destination --import --require -r --loader",
	},
	{
		programs:      "pytest py.test",
		filterOptions: "-k -m --deselect",
		valueOptions:  "-c -p -n -o -W --tb --cov --cov-report --junitxml --junit-xml --maxfail --ignore --timeout --durations",
		skipArguments: "--collect-only --co --fixtures --markers --setup-plan --setup-only -V",
	},
	{programs: "unittest nose2", filterOptions: "-k", valueOptions: "-p -t"},
	{
		programs:      "cargo",
		verbs:         "test t nextest",
		filterOptions: "-E --filterset --filter-expr --partition --skip",
		valueOptions: "--features -F --test --bin --target -j --jobs --profile --test-threads -P --retries " +
			"--status-level --final-status-level --failure-output --success-output --run-ignored --max-fail",
		skipArguments: "--no-run --list list",
	},
	{
		programs:      "rspec",
		filterOptions: "--example -e -E --tag -t",
		valueOptions:  "--format -f --out -o --require -r --seed -I",
		skipArguments: "--init",
	},
	{
		programs:      "phpunit pest paratest",
		filterOptions: "--filter --group --testsuite",
		valueOptions:  "-c --configuration --bootstrap --log-junit",
		skipArguments: "--list-tests --list-suites --list-groups",
	},
	{
		programs:      "mvn mvnw",
		verbs:         "test verify package install",
		filterOptions: "-Dtest",
		skipArguments: "-DskipTests -Dmaven.test.skip",
		reportGlob:    "{,*/,*/*/}target/{surefire,failsafe}-reports/*.xml",
	},
	{
		programs:      "gradle gradlew",
		verbs:         "test* check build unitTest integrationTest intTest functionalTest e2eTest jvmTest",
		filterOptions: "--tests",
		valueOptions:  "-x --exclude-task --console --warning-mode --max-workers",
		skipArguments: "-m --test-dry-run tasks help",
		reportGlob:    "{,*/,*/*/}build/test-results/*/*.xml",
	},
	{
		programs:      nodePackageManagers,
		verbs:         "test* t e2e* coverage",
		filterOptions: "--testNamePattern -t --grep -g --test-name-pattern",
		valueOptions:  "--reporter --reporters --config --timeout --preload --rerun-each",
	},
	{
		programs:      "make just task rake composer turbo nx lerna",
		verbs:         "test* spec check unit* e2e*",
		valueOptions:  "-f",
		skipArguments: "-n",
	},
	{
		programs:      "mix swift dart flutter react-scripts artisan rails manage.py ng bazel sbt zig",
		verbs:         "test",
		filterOptions: "--filter --grep -g",
	},
	{
		programs:      "dotnet",
		verbs:         "test",
		filterOptions: "--filter --filter-class --filter-method --treenode-filter",
		valueOptions: "-c --configuration -f --framework -l --logger -v --verbosity -r --runtime -s --settings " +
			"-o --output -e --collect --results-directory",
		skipArguments: "-t --list-tests",
	},
	{
		programs:      "ctest",
		filterOptions: "--tests-regex -R --exclude-regex -E --label-regex -L --label-exclude -LE -I",
		valueOptions:  "--test-dir --preset -j --parallel --build-config --timeout --repeat --output-junit",
		skipArguments: "-N --show-only --print-labels --list-presets",
	},
	{programs: "cypress", verbs: "run"},
	{
		programs:      "tox nox",
		valueOptions:  "-e -s --session",
		skipArguments: "-l -a --list --list-sessions --notest --install-only list config devenv",
	},
	{programs: "prove bats", valueOptions: "-e"},
}

// Options that mean the same in most programs.
const (
	// folderOptions make a program work in another folder.
	folderOptions wordList = "-C --prefix --cwd --dir --directory --root --manifest-path"
	// packageOptions make one of the workspaceTools work in one package.
	packageOptions wordList = "--workspace -w --filter -F -p --package -pl"
	// skipOptions keep a program from doing its work.
	skipOptions wordList = "--help -h --version --dry-run"
	// reportOptions name a report file.
	reportOptions wordList = "--junitxml --junit-xml --log-junit --junitfile --outputFile --outputFile.junit " +
		"--test-reporter-destination"
)

// Kinds of program.
const (
	nodePackageManagers wordList = "npm pnpm yarn bun"
	workspaceTools      wordList = "npm pnpm yarn bun cargo uv turbo mvn mvnw"
	// scriptRunners run scripts that the project defines, so only a script's name says what it does.
	scriptRunners  wordList = "npm pnpm yarn bun make just task rake composer turbo nx lerna"
	containerTools wordList = "docker podman docker-compose"
	shells         wordList = "sh bash zsh"
	interpreters   wordList = "sh bash zsh node tsx python ruby perl"
	// buildTools take a list of goals, as in "make clean test", and no paths.
	buildTools wordList = "make rake just task mvn mvnw gradle gradlew"
)

func runnerNamed(program string) (runner, bool) {
	for _, candidate := range runners {
		if candidate.programs.has(program) {
			return candidate, true
		}
	}
	return runner{}, false
}
