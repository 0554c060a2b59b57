package secret

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACommandLosesItsSecrets(t *testing.T) {
	for command, want := range map[string]string{
		"go test -count=1 -run=TestA ./...":                       "go test -count=1 -run=TestA ./...",
		"API_KEY=abc CI=1 go test":                                "API_KEY=*** CI=*** go test",
		`export A="b c"; B='d e'f pytest`:                         "export A=***; B=*** pytest",
		"cd x && env A=$(cat key file) jest":                      "cd x && env A=*** jest",
		`sh -c "A=b go test"`:                                     `sh -c "A=*** go test"`,
		"docker run --env=A=b -e C=d image pytest":                "docker run --env=A=*** -e C=*** image pytest",
		"A=`echo b c` go test":                                    "A=*** go test",
		`env "A=b c" go test`:                                     `env "A=***" go test`,
		`sh -c "A=\"b c\" go test"`:                               `sh -c "A=*** go test"`,
		"curl -u me:pw x && go test":                              "curl -u *** x && go test",
		`curl 'x?a&b' -sSu "me:p w"; go test`:                     `curl 'x?a&b' -sSu ***; go test`,
		"curl -u me x:80; docker run -u 0:0 image pytest":         "curl -u me x:80; docker run -u 0:0 image pytest",
		"make test A=b":                                           "make test A=***",
		`$env:A = "b c"; go test`:                                 "$env:A = ***; go test",
		"pytest --db postgres://u:p@ss@db/x":                      "pytest --db postgres://u:***@db/x",
		"pytest --api-key abc --password='a b' --token -x":        "pytest --api-key *** --password=*** --token -x",
		"mvn test -Dapi.key=abc -Dtest=Cart":                      "mvn test -Dapi.key=*** -Dtest=Cart",
		"jest --pass-with-no-tests src":                           "jest --pass-with-no-tests src",
		`curl -H "Authorization: Bearer a1b2c3d4e5" x && go test`: `curl -H "Authorization: Bearer ***" x && go test`,
	} {
		if got := NewFilter(command, t.TempDir()).Command; got != want {
			t.Errorf("%s became %s, want %s", command, got, want)
		}
	}
}

func TestOutputLosesItsSecrets(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "library"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DEPLOY_TOKEN", "from-the-environment")
	t.Setenv("EDITOR", "an-editor")
	f := NewFilter("API_KEY=hunter-two OTHER=plainvalue CI=true PYTHONPATH=library URL=pg://u:longpassword@db pytest", dir)
	for text, want := range map[string]string{
		"got hunter-two and plainvalue":                    "got *** and ***",
		"login failed for longpassword":                    "login failed for ***",
		"sent from-the-environment to an-editor":           "sent *** to an-editor",
		"library/a.py:3: want true":                        "library/a.py:3: want true",
		"dial redis://:pw@cache:6379 failed":               "dial redis://:***@cache:6379 failed",
		"dial pg://u:a/b@db/x":                             "dial pg://u:***@db/x",
		"dial u:pw@tcp(db:3306)/x":                         "dial u:***@tcp(db:3306)/x",
		"https://a1b2c3d4e5@host ssh://git@host":           "https://***@host ssh://git@host",
		"Bearer ya29.a1b2c3d4":                             "Bearer ***",
		"password=p@a1b2c3d4!":                             "password=***",
		"STRIPE_KEY=a1b2c3d4, SECRET_KEY: a1b2c3d4":        "STRIPE_KEY=***, SECRET_KEY: ***",
		`{\"token\":\"a1b2c3d4\"}`:                         `{\"token\":\"***\"}`,
		`map[X-Api-Key:[a1b2c3d4]]`:                        `map[X-Api-Key:[***]]`,
		`"token" => "a1b2c3d4"`:                            `"token" => "***"`,
		"PASS src/a1.test.js":                              "PASS src/a1.test.js",
		"missing key user12345":                            "missing key user12345",
		"GET http://host:8080/a@b":                         "GET http://host:8080/a@b",
		"401 for ghp_0123456789abcdefghij":                 "401 for ***",
		`{"access_token": "a1b2c3d4e5"}`:                   `{"access_token": "***"}`,
		"a.js:12345: unexpected token identifier":          "a.js:12345: unexpected token identifier",
		"task-0123456789abcdefgh failed":                   "task-0123456789abcdefgh failed",
		"-----BEGIN PRIVATE KEY-----\nMIIE\n-----END x---": "-----BEGIN PRIVATE KEY-----***-----END x---",
	} {
		if got := f.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestNoSpellingOfAValueIsKept(t *testing.T) {
	const value = "Zq9xW7vK2m"
	for _, spelling := range []string{
		`A+=%s go test`,
		`API_KEY="${KEY:-%s}" go test`,
		`env "API_KEY=%s b" go test`,
		`API_KEY=$'%s' go test`,
		`API_KEY="%s"'' go test`,
		`bash -c "API_KEY=\"%s\" go test"`,
		`DB="u:%s@tcp(db)/x" go test`,
		`DB="host=db password=%s" go test`,
		`go test -args -db-pass %s`,
		`curl --user=me:%s x && go test`,
		`curl -ume:'%s' x && go test`,
		`sh -c "curl -u me:%s x; go test"`,
		`go test -args --auth=%s`,
		`go test -ldflags "-X main.apiKey=%s"`,
	} {
		command := fmt.Sprintf(spelling, value)
		f := NewFilter(command, t.TempDir())
		if kept := f.Command + ": " + f.Text("refused "+value+" b"); strings.Contains(kept, value) {
			t.Errorf("%s left %s", command, kept)
		}
	}
}

func TestANameLosesOnlySureSecrets(t *testing.T) {
	f := NewFilter("RUN=TestLogin DB_PASSWORD=postgres API_KEY=hunter-two make test", t.TempDir())
	const want = "postgres/TestLogin/***"
	if got := f.Name("postgres/TestLogin/hunter-two"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
