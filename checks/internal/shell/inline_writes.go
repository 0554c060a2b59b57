package shell

import (
	"regexp"
	"strings"
	"sync"
)

// Parts of the regular expressions that read Node.js, Python, Ruby, Perl and PHP.
const (
	// inBrackets matches (...) with at most one more level of brackets inside.
	inBrackets = `\((?:[^()]|\([^()]*\))*\)`
	// argument captures an expression up to the next comma outside brackets.
	argument = `\s*((?:[^,;()\n]|` + inBrackets + `)+)`
	// receiver captures what a method is called on: a variable, or a call such as Path("a").
	receiver = `(\w*` + inBrackets + `|\w+)`
	// writeMode matches the argument of open that allows writing, such as "w" or mode="r+".
	writeMode = `\s*,\s*(?:\w+=[^,()]+,\s*)*(?:mode\s*=\s*)?["'](?:[wax>]|rb?\+|\+<)`

	writeCall = `\b(?:(?:write|append)(?:Text)?File(?:Sync)?|createWriteStream|` +
		`(?:File|IO|Bun)\.(?:bin)?write|file_put_contents)[( ]`
	openCall     = `\b(?:open|openSync|fopen|File\.new)\(`
	perlOpenCall = `\bopen[ (][^,;\n]+,\s*`
	copyCall     = `\b(?:copyFile(?:Sync)?|cpSync|shutil\.copy\w*|FileUtils\.cp)\(`
	renameCall   = `\b(?:rename(?:Sync)?|os\.replace|shutil\.move|FileUtils\.mv)\(`
	removeCall   = `\b(?:unlink(?:Sync)?|rmSync|os\.remove|rmtree|File\.delete|FileUtils\.rm\w*)[( ]`
)

// fileCall is a way in which a script changes a file. The pattern's last group captures the path.
type fileCall struct {
	effect  Effect
	pattern *regexp.Regexp
}

var fileCalls = sync.OnceValue(func() []fileCall {
	return []fileCall{
		// fs.writeFileSync(path, text)
		{Alter, regexp.MustCompile(writeCall + argument)},
		// open(path, "w")
		{Alter, regexp.MustCompile(openCall + argument + writeMode)},
		// shutil.copy(source, path)
		{Alter, regexp.MustCompile(`(?:` + renameCall + `|` + copyCall + `)` + argument + `,` + argument)},
		// path.write_text(text)
		{Alter, regexp.MustCompile(receiver + `\.(?:write_(?:text|bytes)\(|open\(["'][wa][b+]?["'])`)},
		// open(my $file, ">", path)
		{Alter, regexp.MustCompile(perlOpenCall + `["']>>?["']\s*,` + argument)},
		// open(FILE, ">path")
		{Alter, regexp.MustCompile(perlOpenCall + `(["']>[^"'\n]+["'])`)},
		// os.remove(path)
		{Remove, regexp.MustCompile(removeCall + argument)},
		// path.unlink()
		{Remove, regexp.MustCompile(receiver + `\.unlink\(`)},
		// os.rename(path, destination)
		{Remove, regexp.MustCompile(renameCall + argument + `,`)},
	}
})

// inlineScriptWrites finds the files that a script such as that of "python -c" writes by name.
func (c Command) inlineScriptWrites() []Write {
	script, args := c.inlineScript()
	if script == "" {
		return nil
	}
	variables := findScriptVariables(script)
	var writes []Write
	for _, call := range fileCalls() {
		for _, match := range call.pattern.FindAllStringSubmatchIndex(script, -1) {
			start := match[len(match)-2]
			end := match[len(match)-1]
			path := variables.evaluatePath(script[start:end], start)
			if path == pathFromArguments {
				writes = append(writes, c.writesTo(args, call.effect)...)
				args = nil // List them once, however often the script uses them.
				continue
			}
			isPartlyKnown := strings.Trim(path, "/"+Unknown) != ""
			if isPartlyKnown {
				writes = append(writes, c.writesTo([]string{path}, call.effect)...)
			}
		}
	}
	return writes
}
