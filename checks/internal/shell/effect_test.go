package shell

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEffect(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "cart.go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, lines := range map[CommandEffect][]string{
		ChangesNoFile: {
			"ls", "ls >/dev/null", "nl cart.go", "mkdir -p a", "sed -n 1,5p cart.go", "find . -name a", "sort cart.go",
			"git status", "git commit -am a", "git rm --cached a", "git clean -nd", "git apply --check a.patch",
			"git restore --staged cart.go", "git stash list", "git reset HEAD~", "git checkout -b a", "git switch -c a",
		},
		WritesNamedFiles: {
			"ls >a", "git diff >a.patch", "{ ls; } >a", "sed -i s/a/b/ cart.go", "sort -o a cart.go", "sort --output=a cart.go",
			"cp cart.go a.go", "git mv cart.go a.go", "git rm cart.go",
		},
		MayWriteAnyFile: {
			"make", "make >log", "bin/test", "python fix.py", "find . -delete", "sed -n 'w a' cart.go", "sed --in-pl s/a/b/ cart.go",
			`python -c "open('a','w').write('')"`,
			"git apply a.patch", "git apply --stat --apply a.patch", "git am a.patch", "git stash", "git stash pop",
			"git restore cart.go", "git restore --staged --worktree cart.go", "git revert HEAD", "git cherry-pick a",
			"git reset --hard", "git clean -fd", "git checkout cart.go", "git checkout main -- gone.go", "git checkout '*.go'",
		},
		MovesToOtherCommits: {
			"git checkout main", "git checkout -b a origin/a", "git switch main", "git -C a pull", "git pull >log",
			"git merge a", "git rebase main", "git bisect good",
		},
	} {
		for _, line := range lines {
			if got := mustParse(t, line, dir)[0].Effect(); got != want {
				t.Errorf("%s: got effect %d, want %d", line, got, want)
			}
		}
	}
}

func TestWhatGitPutsInTheWorkingTree(t *testing.T) {
	for _, c := range []struct {
		line               string
		replaces, restores bool
	}{
		{line: "git stash pop", replaces: true, restores: true},
		{line: "git switch -", replaces: true, restores: true},
		{line: "git pull", replaces: true},
		{line: "git apply a.patch", replaces: true},
		{line: "git stash show"},
		{line: "git mv a b"},
		{line: "stash pop"},
	} {
		command := mustParse(t, c.line, "")[0]
		if command.ReplacesFiles() != c.replaces || command.RestoresFiles() != c.restores {
			t.Errorf("%s: replaces %v, restores %v", c.line, command.ReplacesFiles(), command.RestoresFiles())
		}
	}
}
