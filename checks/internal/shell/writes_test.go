package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeTest is a command line, and its writes as [describe] gives them, with semicolons between.
type writeTest struct{ line, want string }

func describe(write Write) string {
	switch write.Effect {
	case Overwrite:
		return write.Path + " = " + write.Text
	case Append:
		return write.Path + " += " + write.Text
	case Copy:
		return write.Path + " from " + write.From
	case Restore:
		return "restore " + write.Path
	case Remove:
		return "remove " + write.Path
	default:
		return "alter " + write.Path
	}
}

// checkWrites runs each test in a folder that holds src/a.go, src/b.go and src/.hidden.go.
func checkWrites(t *testing.T, tests []writeTest) {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "src"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.go", "b.go", ".hidden.go"} {
		if err := os.WriteFile(filepath.Join(dir, "src", name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range tests {
		var found []string
		for _, write := range Writes(mustParse(t, test.line, dir)) {
			found = append(found, describe(write))
		}
		got := readable(strings.Join(found, "; "), dir)
		if got != test.want {
			t.Errorf("%s\n got %q\nwant %q", test.line, got, test.want)
		}
	}
}

func TestWritesOfRedirects(t *testing.T) {
	checkWrites(t, []writeTest{
		{"echo a b > f", "./f = a b\n"},
		{"echo a >> f", "./f += a\n"},
		{"echo -n a > f", "alter ./f"},
		{`echo 'a\n' > f`, "alter ./f"},
		{"echo $X > f", "alter ./f"},
		{`printf 'a\tb\n' > f`, "./f = a\tb\n"},
		{`printf '%s\n' a b > f`, "./f = a\nb\n"},
		{`printf '%d' > f`, "alter ./f"},
		{"> f", "./f = "},
		{"echo a 2> f", "alter ./f"},
		{"echo a >& f", "./f = a\n"},
		{"echo a >&2 2>/dev/null < f", ""},
		{"cat a > f", "./f from ./a"},
		{"cat a >> f", "alter ./f"},
		{"x=1; cat > f <<EOF\n$x \\$x\nEOF", "./f = 1 $x\n"},
		{"x=1; cat > f <<'EOF'\n$x\nEOF", "./f = $x\n"},
		{"cat > f <<< a", "./f = a\n"},
		{"{ echo a; cd src; echo b; } > f", "./f = ; ./f += a\n; ./f += b\n"},
		{"{ x=$(echo a); echo b > g; } > f", "./f = ; ./g = b\n"},
		{"echo a > $D/f", "?/f = a\n"},
		{"cd $D/src && echo a > f", "?/src/f = a\n"},
	})
}

func TestWritesOfPrograms(t *testing.T) {
	checkWrites(t, []writeTest{
		{"echo a | tee -a f /dev/null", "./f += a\n"},
		{"echo a; tee f", "alter ./f"},
		{"rm -f src/*.go", "remove ./src/a.go; remove ./src/b.go"},
		{"rm src/.*.go", "remove ./src/.hidden.go"},
		{"rm *.txt", "remove ./*.txt"},
		{"truncate -s 0 f", "alter ./f"},
		{"dd if=a of=f; sort -o g a; wget -O h x", "alter ./f; alter ./g; alter ./h"},
		{"curl -o - x; curl -o /dev/null x; curl x", ""},
		{"cp a f", "./f from ./a"},
		{"cp a src; cp b new/", "./src/a from ./a; ./new/b from ./b"},
		{"mv -t d a", "./d/a from ./a; remove ./a"},
		{"cp a; install -d a b", ""},
		{"git -C src mv a.go c.go", "./src/c.go from ./src/a.go; remove ./src/a.go"},
		{"git rm f; git rm --cached g", "remove ./f"},
		{"git checkout -- f; git checkout -b g", "restore ./f"},
		{"git restore --staged f; git restore -S -W g", "restore ./g"},
	})
}

func TestWritesOfEditsInPlace(t *testing.T) {
	checkWrites(t, []writeTest{
		{"sed s/a/b/ f", ""},
		{"sed -i s/a/b/ f g", "alter ./f; alter ./g"},
		{"sed -i '' s/a/b/ f", "alter ./f"},
		{"sed --in-place=.bak -e a -e b f", "alter ./f"},
		{"perl -i.bak -pe s/a/b/ f", "alter ./f"},
		{"perl -Mstrict -e 1 f", ""},
		{"awk -i inplace -v a=1 '{print}' f", "alter ./f"},
		{"yq -i .a=1 f", "alter ./f"},
	})
}

func TestWritesOfInlineScripts(t *testing.T) {
	checkWrites(t, []writeTest{
		{`python3.12 -c 'open("f", "w")'`, "alter ./f"},
		{`python -c 'open("f"); open("g", "rb")'`, ""},
		{`python -c 'open("f", encoding="utf8", mode="a")'`, "alter ./f"},
		{`uv run python -c '(Path("a") / "f").write_text("")'`, "alter ./a/f"},
		{`python -c 'd = "a"; open(f"{d}/f", "w"); d = "b"; open(d, "w")'`, "alter ./a/f; alter ./b"},
		{`python -c 'd = Path("a"); os.remove(d.joinpath("f"))'`, "remove ./a/f"},
		{`python -c 'os.rename("a", "b")'`, "alter ./b; remove ./a"},
		{`python -c 'open(sys.argv[1], "w"); open(sys.argv[1], "a")' f`, "alter ./f"},
		{`python -c 'open(name(), "w"); open(base + "/f", "w")'`, "alter ?/f"},
		{"python - <<'EOF'\nPath('f').unlink()\nEOF", "remove ./f"},
		{"python run.py <<'EOF'\nPath('f').unlink()\nEOF", ""},
		{`node -e 'fs.writeFileSync(require("path").join(process.cwd(), "f"), "")'`, "alter ./f"},
		{`node --eval='fs.copyFileSync("a", "f")'`, "alter ./f"},
		{`ruby -e 'File.write "f", ""'`, "alter ./f"},
		{`perl -e 'open(F, ">f"); open(my $g, ">>", "g")'`, "alter ./g; alter ./f"},
		{`php -r 'file_put_contents("f", "");'`, "alter ./f"},
	})
}
