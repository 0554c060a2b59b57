package runners

// What several rows share.
const (
	jestFilterOptions = "--testNamePattern -t --testPathPattern --testPathPatterns --project"
	jestValueOptions  = "--reporter --reporters --config -c --outputFile --maxWorkers --pool --environment --env -r --exclude"
	jestSkipArguments = "list init bench --init --listTests --showConfig --clearCache -v"
	jestExcludes      = "testPathIgnorePatterns modulePathIgnorePatterns"

	scriptVerbs          = "test* t e2e* coverage"
	scriptFilterOptions  = "--testNamePattern -t --grep -g --test-name-pattern"
	scriptValueOptions   = "--reporter --reporters --config --timeout --preload --rerun-each"
	scriptPackageOptions = "--workspace -w --filter -F -p --package"

	goalVerbs          = "test* spec check unit* e2e*"
	environmentOptions = "-e -s --session"
)

// table has a row for each runner. Where a folder has the files of several, the first is detected.
var table = []Runner{
	{
		programs:      "go",
		traits:        printsNoTotal,
		verbs:         "test",
		filterOptions: "-run -skip --run",
		valueOptions: "-count -timeout -tags -parallel -p -bench -benchtime -coverprofile -coverpkg -covermode " +
			"-cpu -fuzz -fuzztime -o -ldflags -exec -shuffle -vet",
		skipArguments: "-c -list --list -n",
		formats:       "go rtk-go",
		extension:     ".go",
		// "--- FAIL" is not enough: a package that does not build prints none.
		failureLines: []string{"FAIL\tpackage [build failed]", "FAIL\tpackage\t0.1s"},
		// Without -v, go test does not list the tests that pass.
		detection: detection{files: "go.mod", command: "go test -v ./..."},
	},
	{
		programs:      "gotestsum",
		filterOptions: "-run -skip --run",
		valueOptions: "--format -f --format-icons --junitfile --jsonfile --packages --post-run-command --max-fails " +
			"--hide-summary -count -timeout -tags -parallel -p -coverprofile -coverpkg -covermode",
		skipArguments: "tool help --watch -c -list",
		formats:       "gotestsum",
		extension:     ".go",
	},
	{
		programs:       "cargo",
		traits:         printsNoTotal,
		verbs:          "test t nextest",
		filterOptions:  "-E --filterset --filter-expr --partition --skip",
		packageOptions: "-p --package",
		valueOptions: "--features -F --test --bin --target -j --jobs --profile --test-threads -P --retries " +
			"--status-level --final-status-level --failure-output --success-output --run-ignored --max-fail",
		skipArguments: "--no-run --list list",
		formats:       "cargo rtk-cargo",
		extension:     ".rs",
		failureLines:  []string{"test result: FAILED. 0 passed; 1 failed; 0 ignored"},
		detection:     detection{files: "Cargo.toml", command: "cargo test"},
		settings:      []Settings{{files: "cargo.toml", Excludes: "off"}},
	},
	{formats: "nextest", extension: ".rs"},
	{
		programs:       "npm",
		traits:         runsTasks,
		verbs:          scriptVerbs,
		filterOptions:  scriptFilterOptions,
		packageOptions: scriptPackageOptions,
		valueOptions:   scriptValueOptions,
		readTask:       Folder.nodeScript,
		detection: detection{task: "test", command: "npm test", variants: []variant{
			{"pnpm-lock.yaml", "pnpm test"}, {"yarn.lock", "yarn test"}, {"bun.lock*", "bun run test"},
		}},
		settings: []Settings{{files: "package.json", Commands: "scripts.test scripts.test:unit scripts.test:ci"}},
	},
	{
		programs:      "vitest",
		filterOptions: jestFilterOptions,
		valueOptions:  jestValueOptions,
		skipArguments: jestSkipArguments,
		formats:       "vitest",
		extension:     ".js",
		failureLines:  []string{"     Errors  1 error"},
		detection:     detection{manifestKey: "devDependencies.vitest", command: "npx --no-install vitest run"},
		settings: []Settings{
			{configOf: "vitest vite", Excludes: "test.exclude", Includes: "test.include", Selects: "testNamePattern"},
		},
	},
	{
		programs:      "jest",
		filterOptions: jestFilterOptions,
		valueOptions:  jestValueOptions,
		skipArguments: jestSkipArguments,
		formats:       "jest rtk-js",
		extension:     ".js",
		detection:     detection{manifestKey: "devDependencies.jest", command: "npx --no-install jest"},
		settings: []Settings{
			{configOf: "jest", Excludes: jestExcludes, Includes: "testMatch roots"},
			{files: "package.json", Excludes: jestExcludes, Includes: "testMatch jest.roots"},
		},
	},
	{
		programs:      "mocha tap",
		traits:        passesDryRun,
		filterOptions: "--grep -g --fgrep -f",
		valueOptions:  "--reporter -R --config --timeout -t --require -r --exclude",
		skipArguments: "init",
		formats:       "mocha",
		extension:     ".js",
		failureLines:  []string{"  1 failing"},
		settings: []Settings{
			{files: ".mocharc .mocharc.* mocharc.*", Excludes: "ignore exclude", Includes: "spec", Selects: "grep fgrep"},
			{files: "package.json", Excludes: "mocha.ignore mocha.exclude", Includes: "mocha.spec", Selects: "mocha.grep mocha.fgrep"},
		},
	},
	{
		programs:      "playwright",
		verbs:         "test",
		filterOptions: "--grep -g --grep-invert --project --shard",
		valueOptions:  "--reporter --config -c --workers -j --retries --timeout --repeat-each --max-failures --output --trace",
		skipArguments: "--list --ui",
		formats:       "playwright",
		failureLines:  []string{"  1 failed", "  1 error was not a part of any test"},
		settings:      []Settings{{configOf: "playwright", Excludes: "testIgnore grepInvert", Selects: "grep"}},
	},
	{
		programs:      "node tsx",
		verbs:         "--test",
		filterOptions: "--test-name-pattern",
		valueOptions:  "--test-reporter --test-reporter-destination --import --require -r --loader",
		formats:       "node",
		extension:     ".js",
	},
	{programs: "tape uvu jasmine", filterOptions: "--filter", valueOptions: "--require -r --config --ignore -i"},
	{programs: "ava", filterOptions: "--match -m", valueOptions: "--config -c --timeout"},
	{programs: "cypress", verbs: "run"},
	{
		programs:      "rspec",
		traits:        passesDryRun,
		filterOptions: "--example -e -E --tag -t",
		valueOptions:  "--format -f --out -o --require -r --seed -I",
		skipArguments: "--init",
		formats:       "rspec rtk-rspec",
		extension:     ".rb",
		detection: detection{
			files:    ".rspec spec/spec_helper.rb spec/*_spec.rb",
			command:  "rspec",
			variants: []variant{{"Gemfile", "bundle exec rspec"}},
		},
		settings: []Settings{
			{files: ".rspec", Commands: "options"},
			{files: "spec_helper.rb rails_helper.rb", Excludes: "filter_run_excluding exclude_pattern"},
		},
	},
	{formats: "minitest rtk-minitest", extension: ".rb"},
	{
		programs:      "phpunit pest paratest",
		filterOptions: "--filter --group --testsuite",
		valueOptions:  "-c --configuration --bootstrap --log-junit",
		skipArguments: "--list-tests --list-suites --list-groups",
		formats:       "phpunit rtk-phpunit",
		extension:     ".php",
		detection: detection{
			files:    "phpunit.xml phpunit.xml.dist phpunit.dist.xml",
			command:  "phpunit",
			variants: []variant{{"vendor/bin/phpunit", "vendor/bin/phpunit"}},
		},
		settings: []Settings{{
			files:    "phpunit.xml phpunit.xml.dist phpunit.dist.xml",
			Excludes: "testsuite.exclude groups.exclude.group",
			Includes: "testsuite.directory testsuite.file",
			Selects:  "groups.include.group",
		}},
	},
	{
		programs:       "mvn mvnw",
		traits:         takesGoals,
		verbs:          "test verify package install",
		filterOptions:  "-Dtest",
		packageOptions: "-pl",
		skipArguments:  "-DskipTests -Dmaven.test.skip",
		formats:        "surefire",
		extension:      ".java",
		reportGlob:     "{,*/,*/*/}target/{surefire,failsafe}-reports/*.xml",
		detection:      detection{files: "pom.xml", command: "mvn -B test", variants: []variant{{"mvnw", "./mvnw -B test"}}},
	},
	{
		programs:      "gradle gradlew",
		traits:        takesGoals,
		verbs:         "test* check build unitTest integrationTest intTest functionalTest e2eTest jvmTest",
		filterOptions: "--tests",
		valueOptions:  "-x --exclude-task --console --warning-mode --max-workers",
		skipArguments: "-m --test-dry-run tasks help",
		formats:       "gradle",
		extension:     ".java",
		reportGlob:    "{,*/,*/*/}build/test-results/*/*.xml",
		detection: detection{
			files:    "build.gradle build.gradle.kts",
			command:  "gradle test",
			variants: []variant{{"gradlew", "./gradlew test"}},
		},
	},
	{
		programs:      "pytest py.test",
		filterOptions: "-k -m --deselect",
		valueOptions:  "-c -p -n -o -W --tb --cov --cov-report --junitxml --junit-xml --maxfail --ignore --timeout --durations",
		skipArguments: "--collect-only --co --fixtures --markers --setup-plan --setup-only -V",
		formats:       "pytest rtk-pytest",
		extension:     ".py",
		failureLines:  []string{"!!! KeyboardInterrupt !!!"},
		detection: detection{
			files:       "pyproject.toml pytest.ini setup.py tox.ini",
			rootFiles:   "conftest.py test_*.py test*/test_*.py",
			command:     "pytest",
			ifNotOnPath: Folder.unittestCommand,
			variants: []variant{
				{"uv.lock", "uv run pytest"}, {"poetry.lock", "poetry run pytest"}, {".venv/bin/pytest", ".venv/bin/pytest"},
			},
		},
		settings: []Settings{
			{
				files:    "pytest.ini .pytest.ini tox.ini setup.cfg pyproject.toml pytest.toml .pytest.toml",
				Excludes: "norecursedirs",
				Includes: "testpaths python_files",
				Commands: "addopts",
			},
			{files: "conftest.py", Excludes: "collect_ignore collect_ignore_glob"},
		},
	},
	{programs: "unittest nose2", filterOptions: "-k", valueOptions: "-p -t", formats: "unittest", extension: ".py"},
	{
		programs:      "make",
		traits:        runsTasks | takesGoals,
		verbs:         goalVerbs,
		valueOptions:  "-f",
		skipArguments: "-n",
		readTask:      Folder.makeGoal,
		detection:     detection{task: "test", command: "make test"},
		settings:      []Settings{{files: "makefile gnumakefile", Commands: "test"}},
	},

	{
		programs:  "mise",
		traits:    runsTasks | passesArguments,
		readTask:  Folder.miseTask,
		detection: detection{task: "test", command: "mise run test", isLastResort: true},
	},
	{
		programs:      "just",
		traits:        runsTasks | takesGoals | passesArguments,
		verbs:         goalVerbs,
		valueOptions:  "-f",
		skipArguments: "-n",
		readTask:      Folder.justRecipe,
		detection:     detection{find: Folder.justCommand, isLastResort: true},
		settings:      []Settings{{files: "justfile .justfile", Commands: "test"}},
	},
	{
		programs:      "task rake",
		traits:        runsTasks | takesGoals,
		verbs:         goalVerbs,
		valueOptions:  "-f",
		skipArguments: "-n",
		detection: detection{
			files:        "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml",
			holding:      `(?m)^( {2}| {4}|\t)["']?test["']?:`,
			command:      "task test",
			isLastResort: true,
		},
	},
	{programs: "composer", traits: runsTasks, verbs: goalVerbs, skipArguments: "-n"},
	{programs: "poe invoke mage", traits: runsTasks},
	{
		programs:       "turbo",
		traits:         runsTasks | runsEachPackage,
		packageOptions: "--filter -F",
		detection: detection{
			files:        "turbo.json turbo.jsonc",
			holding:      `"([^"]*#)?test"\s*:`,
			command:      "npx --no-install turbo run test",
			isLastResort: true,
		},
	},
	{
		programs:       "nx",
		traits:         runsTasks | runsEachPackage,
		packageOptions: "-p --projects",
		detection:      detection{files: "nx.json", command: "npx --no-install nx run-many -t test", isLastResort: true},
	},
	{programs: "lerna moon", traits: runsTasks | runsEachPackage, packageOptions: "--scope"},
	{
		programs:       "pnpm",
		traits:         runsTasks | passesArguments,
		verbs:          scriptVerbs,
		filterOptions:  scriptFilterOptions,
		packageOptions: "--filter -F",
		valueOptions:   scriptValueOptions,
		readTask:       Folder.nodeScript,
		detection:      detection{files: "pnpm-workspace.yaml", command: "pnpm -r test", isLastResort: true},
	},
	{
		programs:       "yarn bun",
		traits:         runsTasks | passesArguments,
		verbs:          scriptVerbs,
		filterOptions:  scriptFilterOptions,
		packageOptions: scriptPackageOptions,
		valueOptions:   scriptValueOptions,
		readTask:       Folder.nodeScript,
		formats:        "bun",
		extension:      ".js",
		failureLines:   []string{" 1 fail"},
		detection:      detection{find: Folder.bunCommand, isLastResort: true},
		settings:       []Settings{{files: "bunfig.toml", Excludes: "test.pathIgnorePatterns", Includes: "test.root"}},
	},
	{
		programs:      "deno",
		verbs:         "test",
		filterOptions: "--filter",
		valueOptions:  "--config -c --reporter --junit-path --import-map --seed",
		skipArguments: "--no-run",
		formats:       "deno",
		extension:     ".js",
		detection:     detection{find: Folder.denoCommand, isLastResort: true},
	},
	{
		programs:      "tox nox",
		traits:        runsEachEnvironment,
		valueOptions:  environmentOptions,
		skipArguments: "-l -a --list --list-sessions --notest --install-only list config devenv",
		detection:     detection{files: "noxfile.py", command: "nox", isLastResort: true},
	},
	{
		programs:      "dotnet",
		traits:        printsNoTotal,
		verbs:         "test",
		filterOptions: "--filter --filter-class --filter-method --treenode-filter",
		valueOptions: "-c --configuration -f --framework -l --logger -v --verbosity -r --runtime -s --settings " +
			"-o --output -e --collect --results-directory",
		skipArguments: "-t --list-tests",
		formats:       "dotnet",
		failureLines:  []string{"Failed!  - Failed:     1, Passed:     0", "A.cs(1,1): error CS0103: unknown name"},
		// In any other project, "dotnet test" runs nothing.
		detection: detection{files: "*.sln *.slnx *[Tt]est*.csproj *[Tt]est*.fsproj", command: "dotnet test", isLastResort: true},
	},
	{
		programs:      "ctest",
		filterOptions: "--tests-regex -R --exclude-regex -E --label-regex -L --label-exclude -LE -I",
		valueOptions:  "--test-dir --preset -j --parallel --build-config --timeout --repeat --output-junit",
		skipArguments: "-N --show-only --print-labels --list-presets",
		detection: detection{
			files:   "CMakeLists.txt",
			holding: `(?im)^\s*(enable_testing\s*\(|include\s*\(\s*CTest\s*\))`,
			// CTest builds nothing, so alone it would test old code.
			command:      "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure",
			isLastResort: true,
		},
	},
	{
		programs:      "mix swift dart flutter react-scripts artisan rails manage.py ng bazel sbt zig",
		verbs:         "test",
		filterOptions: "--filter --grep -g",
	},
	{programs: "prove bats", valueOptions: "-e"},
}
