package shell

import (
	"fmt"
	"strings"
	"testing"
)

// describeLaunch writes each launcher in brackets with its packages, then the command and its folder.
func describeLaunch(c Command, dir string) string {
	var words []string
	for _, launcher := range c.Launchers {
		about := append([]string{launcher.Name}, launcher.Packages...)
		if launcher.InAllPackages {
			about = append(about, "all")
		}
		words = append(words, fmt.Sprint(about))
	}
	words = append(append(words, c.Name), c.Args...)
	if c.Dir != dir {
		words = append(words, "in", readable(c.Dir, dir))
	}
	return strings.Join(words, " ")
}

func TestLaunchersAreRemoved(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"sudo -u me timeout 5 a -x": "[sudo] [timeout] a -x",
		"env -C web a":              "[env] a in ./web",
		"rtk test go test":          "[rtk] go test",
		"rtk go test":               "[rtk] go test",
		"nohup ./a@b.js":            "[nohup] a@b.js",
		"uv run --with cov python3.12 -m pytest -x":  "[uv] [python3.12] pytest -x",
		"uv --directory api run -p 3.12 pytest":      "[uv] pytest in ./api",
		"uv run --package api pytest":                "[uv api] pytest",
		"uv sync --extra a":                          "uv sync --extra a",
		"ls -v a":                                    "ls -v a",
		"uv run pytest -- a":                         "[uv] pytest -- a",
		"uv run --with":                              "uv run --with",
		"npm workspace api test":                     "npm workspace api test",
		"command; a":                                 "a",
		"uv run":                                     "uv run",
		"python -X dev -mpytest a":                   "[python] pytest a",
		"python a.py -m b":                           "python a.py -m b",
		"python -m":                                  "python -m",
		"pytest -m slow":                             "pytest -m slow",
		"coverage run --source a -m pytest":          "[coverage] pytest",
		"npx -y cross-env CI=1 jest@29":              "[npx] [cross-env] jest",
		"npx --prefix web jest":                      "[npx] jest",
		"npm exec -w api jest -- -t a":               "[npm api] jest -t a",
		"npm exec --package=jest -- jest":            "[npm] jest",
		"pnpm -w exec jest":                          "[pnpm] jest",
		"pnpm -r -C web exec jest":                   "[pnpm all] jest in ./web",
		"pnpm -F a,b --filter=c exec jest":           "[pnpm a b c] jest",
		"yarn --cwd web workspace api test":          "[yarn api] yarn test in ./web",
		"yarn workspaces foreach -j 2 run test":      "[yarn all] yarn run test",
		"yarn workspaces list":                       "yarn workspaces list",
		"yarn jest":                                  "yarn jest",
		"yarn run gatehouse -- done":                 "[yarn] gatehouse done",
		"node node_modules/gatehouse/gatehouse.js a": "[node] gatehouse a",
		"composer exec phpunit.phar":                 "[composer] phpunit",
		"go -C api tool gotestsum":                   "[go] gotestsum in ./api",
		"mise exec go@1 -- go test":                  "[mise] go test",
		"mise x pytest":                              "[mise] pytest",
		"mise run test -- -run A":                    "mise run test -- -run A",
		"op --account a plugin run -- gh pr create":  "[op] gh pr create",
		"aws-vault exec prod -- git checkout -- a":   "[aws-vault] git checkout -- a",
		"dotenv -c -- jest":                          "[dotenv] jest",
		"dotenv -f .env run npm test -- a":           "[dotenv] npm test -- a",
		"uv run --directory api sh -c 'nice pytest'": "[uv] [nice] pytest in ./api",
		"doppler run -- sh -c 'a'; b":                "b",
		`uv run --directory "$D" pytest`:             "[uv] pytest in ",
	} {
		commands := mustParse(t, line, dir)
		if got := describeLaunch(commands[len(commands)-1], dir); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestWhatMayBeLaunched(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"pnpm -F api jest -t a":       "[pnpm api] jest -t a",
		"yarn cross-env CI=1 jest":    "[yarn] [cross-env] jest",
		"php -d a=1 bin/phpunit.phar": "[php] phpunit",
		"python3 manage.py test":      "[python3] manage.py test",
		"yarn":                        "",
		"npm jest":                    "",
		"ruby a.rb":                   "",
	} {
		got := ""
		if launched, ok := mustParse(t, line, dir)[0].Launched(); ok {
			got = describeLaunch(launched, dir)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestWhatLaunchersSayOfACommand(t *testing.T) {
	for line, want := range map[string]string{"timeout -k 1 9 sh -c 'timeout 5s a'": "5s", "timeout 9 env A=1 a": "9", "a timeout 9": ""} {
		if got := mustParse(t, line, "")[0].TimeLimit(); got != want {
			t.Errorf("%s: the time limit is %q, want %q", line, got, want)
		}
	}
	command := mustParse(t, "sudo npx tsc -b", "")[0]
	for words, want := range map[string]bool{"npx tsc": true, "tsc -b": true, "npx ts": false, "-b": false} {
		if command.StartsWith(words) != want {
			t.Errorf("starts with %s: want %v", words, want)
		}
	}
	for line, want := range map[string]CommandEffect{"pixi run test": MayWriteAnyFile, "sudo test": ChangesNoFile} {
		if got := mustParse(t, line, "")[0].Effect(); got != want {
			t.Errorf("%s: got effect %d, want %d", line, got, want)
		}
	}
}

func TestWritesBehindALauncher(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"uv run --directory api rm a":  "./api/a",
		"uv run --directory api b 2>a": "./a",
		"pnpm -F api exec rm a":        "?/a",
		"pnpm -r exec rm a":            "?/a",
	} {
		writes := Writes(mustParse(t, line, dir))
		if len(writes) != 1 || readable(writes[0].Path, dir) != want {
			t.Errorf("%s: got %v, want %s", line, writes, want)
		}
	}
}

func TestVariablesOfACommand(t *testing.T) {
	for line, want := range map[string]string{
		"A=1 env B=2 cross-env A=3 a":     "A:3 B:2",
		"A=1 a; b":                        "",
		"A=1; a":                          "",
		"A=$B a":                          "A:?",
		"A=(1); export A; a":              "A:?",
		"A= a":                            "A:",
		"export A=1; B=2; export B; a":    "A:1 B:2",
		"export A=1; A=2; a":              "A:2",
		"local A=1; a":                    "",
		"(export A=1); a":                 "",
		"export A=1 B=2; unset A; a":      "B:2",
		"export A=1 B=2; env -u A a":      "B:2",
		"export A=1; env -u A a; b":       "A:1",
		"export A=1; env -i B=2 a":        "B:2",
		"A=1 sh -c 'B=2 a'":               "A:1 B:2",
		`pwsh -c '$env:Mode = "fast"; a'`: "MODE:fast",
	} {
		commands := mustParse(t, line, "")
		variables := fmt.Sprint(commands[len(commands)-1].Variables)
		if got := strings.ReplaceAll(variables, Unknown, "?"); got != "map["+want+"]" {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
