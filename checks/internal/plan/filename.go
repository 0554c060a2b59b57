package plan

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
)

const longestName = 1024

// shape is how much a piece of text looks like a file.
type shape uint8

const (
	notFile shape = iota
	// maybeFile is a file only where nothing else could stand, as bin/setup in a list of files.
	maybeFile
	// manyFiles is a folder or a glob.
	manyFiles
	oneFile
)

// fileName strips a name of its line or symbol suffix and judges what is left.
// Text in backticks gets more benefit of the doubt.
func fileName(text string, quoted bool) (string, shape) {
	name := withoutSuffix(strings.TrimSpace(text))
	// A brace list has the shape of its first name.
	sample := strings.ReplaceAll(name, `\`, "/")
	if strings.Contains(sample, "{") {
		sample = expandBraces(sample)[0]
	}
	if !isPlausiblePath(sample) {
		return "", notFile
	}
	return name, shapeOf(sample, quoted)
}

func shapeOf(name string, quoted bool) shape {
	folder, base := path.Split(name)
	hasFolder := folder != ""
	hasKnownExtension := isKnownExtension(base)
	switch {
	case strings.Contains(name, " "):
		// "docs/My notes.md", or a command such as "cat docs/a.md"
		if hasKnownExtension {
			return maybeFile
		}
	case strings.Contains(name, "*"):
		if hasFolder || hasKnownExtension {
			return manyFiles
		}
	case base == "":
		if quoted {
			return manyFiles
		}
	case isKnownName(base, quoted):
		return oneFile
	case !hasFolder:
		if hasKnownExtension && !isSymbol(base, quoted) {
			return oneFile
		}
	case !quoted && isPair(folder, base):
		return notFile
	case hasKnownExtension && isExported(base):
		return maybeFile // io/fs.FS, or art/logo.PNG
	case hasKnownExtension, quoted && hasExtension(base):
		return oneFile
	case path.Ext(base) == "" && folder[0] != '/':
		return maybeFile
	}
	return notFile
}

// isPair recognises a.js/b.js and React/Next.js, where the slash means "or".
func isPair(folder, base string) bool {
	first := strings.TrimSuffix(folder, "/")
	return isKnownExtension(first) || (unicode.IsUpper(rune(folder[0])) && isSymbol(base, false))
}

// withoutSuffix cuts :12-40, #L12, ::symbol and :symbol() from a name.
func withoutSuffix(name string) string {
	// A colon after the first letter is that of a drive.
	const afterDrive = 2
	if len(name) <= afterDrive {
		return name
	}
	at := strings.IndexAny(name[afterDrive:], ":#")
	if at < 0 || strings.Contains(name[afterDrive+at:], "/") {
		return name
	}
	before := name[:afterDrive+at]
	// The # of notes#1.md is part of the name.
	if name[len(before)] == '#' && path.Ext(before) == "" {
		return name
	}
	return before
}

var webDomains = []string{".com", ".org", ".net", ".io", ".dev", ".in"}

// isPlausiblePath rules out what only looks like a path.
func isPlausiblePath(name string) bool {
	firstFolder, _, hasFolder := strings.Cut(name, "/")
	switch {
	case len(name) > longestName, !hasLetter(name):
		return false
	case len(path.Ext(name)) == 2 && !hasLetter(name[:len(name)-1]):
		return false // the number of a section: 2.c
	case strings.ContainsAny(name, "=|;\"'`?,"), strings.Contains(path.Base(name), "("):
		return false // code: x=a.go, load(a.json)
	case strings.ContainsAny(name[:1], "-@#"):
		return false // a flag or a package: @scope/a.js
	case strings.Contains(name, "//"), hasFolder && slices.Contains(webDomains, path.Ext(firstFolder)):
		return false // an address: example.com/a.js
	}
	return true
}

func isKnownExtension(base string) bool {
	extension := strings.TrimPrefix(path.Ext(base), ".")
	hasStem := len(base) > len(extension)+1
	return hasStem && words().extensions[strings.ToLower(extension)]
}

// isKnownName recognises a file by its whole name.
func isKnownName(base string, quoted bool) bool {
	lower := strings.ToLower(base)
	switch {
	case strings.HasPrefix(base, ".env."), strings.HasPrefix(base, "Dockerfile."):
		return true
	case base[0] == '.':
		return words().names[lower] || strings.HasSuffix(lower, "ignore") || strings.HasSuffix(lower, "rc")
	case strings.Contains(lower, "."), strings.HasSuffix(lower, "file"):
		return words().names[lower]
	}
	// `LICENSE` is a file, and `version` is not.
	return quoted && base == strings.ToUpper(base) && words().names[lower]
}

// isSymbol spots res.json, Options.Template, and the names of products such as Node.js.
func isSymbol(base string, quoted bool) bool {
	stem, extension, _ := strings.Cut(base, ".")
	if words().receivers[stem] && slices.Contains([]string{"json", "html", "template", "lock", "sum", "mod"}, extension) {
		return true
	}
	if extension == "js" && stem != "" {
		return stem == "Node" || (!quoted && unicode.IsUpper(rune(stem[0])))
	}
	hasMixedCase := extension != strings.ToLower(extension) && extension != strings.ToUpper(extension)
	return isExported(base) || (hasMixedCase && !strings.Contains(extension, "."))
}

// isExported recognises embed.FS and gin.H. The files of R end in a capital too.
func isExported(base string) bool {
	stem, extension, _ := strings.Cut(base, ".")
	return stem == strings.ToLower(stem) && extension == strings.ToUpper(extension) && extension != "R"
}

// hasExtension accepts any ending that could be one, but not the symbol of net/http.Client or the number of api/v1.2-beta.
func hasExtension(name string) bool {
	extension := path.Ext(name)
	return hasLetter(extension) && extension == strings.ToLower(extension) && !strings.Contains(extension, "-")
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func hasEnding(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// isDataFile recognises the kinds of file that programs write as they run.
func isDataFile(name string) bool {
	return hasEnding(name, ".json", ".jsonl", ".log", ".csv", ".tsv", ".txt", ".lock", ".db", ".sqlite")
}

// isRoute recognises /static/app.js. A path from the disk's root has more folders.
func isRoute(name string) bool {
	isServed := hasEnding(name, ".js", ".css", ".html", ".json", ".xml", ".txt", ".svg", ".png", ".ico", ".webmanifest")
	return isServed && strings.HasPrefix(name, "/") && strings.Count(name, "/") <= 3
}

// isCommand recognises a script that is written as one would run it.
func isCommand(name string) bool {
	return strings.HasPrefix(name, "./") && hasEnding(name, ".sh", ".ps1", ".bat")
}

func isTestFile(name string) bool { return filekind.IsTest(Normalize(name)) }
