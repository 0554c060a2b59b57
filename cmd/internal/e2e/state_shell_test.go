package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheShellGuardJudgesWhatIsWritten(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, `{"state_version": 1}`)
	p.Write(".isdlc/projects/api/state.json", "{}")
	p.Write("backup/state.json", "{}")
	p.Write("backup/.isdlc/state.json", "{}")
	for blocked, commands := range map[bool][]string{
		true: {
			"echo {} > '.isdlc/state.json'", "echo {} >> ./.isdlc/../.isdlc/state.json", "echo {} >| .isdlc/projects/api/state.json", ": &> .isdlc/state.json",
			"cd .isdlc && echo {} > state.json", "S=.isdlc/state.json; jq . $S > /tmp/s && mv /tmp/s $S && echo done", `echo {} > "$CLAUDE_PROJECT_DIR/.isdlc/state.json"`,
			"echo {} | tee -a .isdlc/state.json >/dev/null", "jq . x | sponge .isdlc/state.json", "{ echo {; echo }; } > .isdlc/state.json", "bash -c 'echo > .isdlc/state.json'",
			"sed -i '' s/a/b/ .isdlc/state.json", "sed -Ei.bak -e s/a/b/ .isdlc/*.json", "perl -pi -e s/a/b/ .isdlc/state.json", "awk -i inplace 1 .isdlc/state.json",
			"cp backup/state.json .isdlc/", "cp -t .isdlc backup/state.json", "install -m 644 x .isdlc/state.json", "dd if=x of=.isdlc/state.json", "truncate -s 0 .isdlc/state.json",
			"rm .isdlc/state.json", "sudo rm -rf .isdlc", "rm -r .isdlc/*", "mv .isdlc/state.json /tmp/", "mv .isdlc old", "git checkout HEAD -- .isdlc/state.json",
			`node -e "require('fs').writeFileSync('.isdlc/state.json', '{}')"`,
			`node -e "const p = path.join(process.cwd(), '.isdlc', 'state.json'); fs.writeFileSync(p, '{}')"`,
			`node -e "fs.writeFileSync(process.argv[1], '{}')" .isdlc/state.json`,
			`python3 -c "import json; json.dump({}, open('.isdlc/state.json', 'w'))"`,
			"python3 - <<'EOF'\nfrom pathlib import Path\np = Path('.isdlc/state.json')\np.write_text('{}')\nEOF",
			`python -c "import os; os.remove('.isdlc/state.json')"`, `ruby -e 'File.write(".isdlc/state.json", "{}")'`,
			`perl -e 'open(my $f, ">", ".isdlc/state.json")'`, `perl -e 'open F, ">.isdlc/state.json"'`,
			"echo {} > .isdlc/projects/$ID/state.json", `cd "$ROOT/.isdlc" && echo {} > state.json`, "mv .isdlc/state.json{.tmp,}", "rm .isdlc/{state,x}.json",
			"S=.isdlc; S=$S/state.json; sort -o $S x", "cp -r backup/.isdlc .",
			`node -r fs -pe "fs.writeFileSync(process.cwd() + '/.isdlc/state.json', '{}')"`, `node -e "fs.renameSync('.isdlc/state.json', 'old')"`,
			"node -e \"const d = '.isdlc'; fs.writeFileSync(\n  require('path').join(process.cwd(), d, 'state.json'),\n  '{}')\"",
			`uv run python -uc "(Path('.isdlc') / 'state.json').write_text('{}')"`, `python -c "p = f'{root}/.isdlc/state.json'; open(p, encoding='utf8', mode='w'); p = 'x'"`,
			`ruby -e 'File.write ".isdlc/state.json", "{}"'`, `perl -le 'open(F, ">.isdlc/state.json")'`,
		},
		false: {
			"cat .isdlc/state.json | tee copy.json", "cp .isdlc/state.json backup/", "sed -n 1p .isdlc/state.json", "sed -i s/a/b/ notes.md", "wc -l < .isdlc/state.json 2>&1",
			"echo 'echo {} > .isdlc/state.json'", `grep "x > .isdlc/state.json" notes.md`, "echo {} > state.json", "echo {} > .isdlc/state.json.bak", "rm -rf * backup",
			"git commit -F - <<'EOF'\nStop \"echo x > .isdlc/state.json\nEOF", "cat > notes.md <<EOF\nrm .isdlc/state.json\nEOF", "git diff .isdlc/state.json", "git rm --cached .isdlc/state.json",
			`python3 -c "print(open('.isdlc/state.json', 'r').read())"`, "echo {} > /tmp/no-such-fixture/.isdlc/state.json",
			`node -e "fs.writeFileSync('out.json', fs.readFileSync('.isdlc/state.json'))"`, "mkdir -p .isdlc/config && cp a.json .isdlc/config/",
			"cp .isdlc/state.json{,.bak}", "rm '.isdlc/{state,x}.json'", "cp -r .isdlc copy", `cd "$ROOT/.isdlc" && cd .. && echo {} > state.json`,
			`node -e "fs.unlinkSync(dir + '/' + name)"`, `python -c "os.remove(os.path.join('.', name))"`, `python -c "shutil.rmtree(base + '/tmp')"`,
			`python -c "p = 'out'; open(p, 'w'); p = '.isdlc/state.json'; open(p); open(p + '.bak', 'w')"`,
		},
	} {
		for _, command := range commands {
			if reply := p.Hook("PreToolUse", toolCall("Bash", object{"command": command})); (denial(reply) != "") != blocked || !blocked && reply.Stdout != "" {
				t.Errorf("%q: %s", command, reply.Stdout)
			}
		}
	}
}

func TestTheShellGuardKeepsUpWithLongCommands(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, `{"state_version": 1}`)
	var variables strings.Builder
	for i := range 30000 {
		fmt.Fprintf(&variables, "v%d=1;(:);", i)
	}
	for name, command := range map[string]string{
		"variables and subshells": variables.String(),
		"a long variable":         "v=" + strings.Repeat("x", 200000) + "; :" + strings.Repeat(` "$v"`, 50000) + ";",
		"a script that doubles":   `python -c "p = 'x'` + strings.Repeat("; p = p + p; open(p, 'w')", 2000) + `";`,
	} {
		reply := p.Hook("PreToolUse", toolCall("Bash", object{"command": command + " rm .isdlc/state.json"}))
		if denial(reply) == "" {
			t.Errorf("%s: %.200s", name, reply.Stdout)
		}
	}
	reply := p.Hook("PreToolUse", toolCall("Bash", object{"command": strings.Repeat("a;", 5000) + "rm state.json"}))
	logged := strings.Count(p.Read(".gatehouse/local/activity.log"), "\n")
	if logged != 4 {
		t.Errorf("4 commands left %d lines in the log", logged)
	}
	if !strings.Contains(reply.Get("systemMessage").Str, "limit of 5000 words") {
		t.Errorf("past the limit: %.200s", reply.Stdout)
	}
}

func TestALongCommandMayStillReadTheState(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, `{"state_version": 1}`)
	for ending, blocked := range map[string]bool{
		"make && cat .isdlc/state.json 2>&1 | jq .phases": false,
		"grep -r x .isdlc 2>/dev/null; rm a":              false,
		"echo {} > .isdlc/state.json":                     true,
		"ls .isdlc/state.json | xargs rm":                 true,
		"cat $(rm .isdlc/state.json)":                     true,
		"ls .isdlc/state.json; rm $_":                     true,
		"d=.isdlc && cat a; rm $d/state.json":             true,
		"cat .isdlc/a; cd .isdlc; rm state.json":          true,
	} {
		reply := p.Hook("PreToolUse", toolCall("Bash", object{"command": strings.Repeat("a;", 5000) + ending}))
		if (denial(reply) != "") != blocked {
			t.Errorf("%s: %.200s", ending, reply.Stdout)
		}
	}
}
