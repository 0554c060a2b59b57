package plan

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

const longestName = 1024

// shape is how much a piece of text looks like a file.
type shape uint8

const (
	notFile shape = iota
	// maybeFile is a file only where nothing else could stand, as bin/setup in a file column.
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
	if !isPlausiblePath(sample, quoted) {
		return "", notFile
	}
	return name, shapeOf(sample, quoted)
}

func shapeOf(name string, quoted bool) shape {
	folder, base := path.Split(name)
	hasFolder := folder != ""
	hasKnownExtension := isKnownExtension(base, quoted || hasFolder)
	isDeep := strings.Count(folder, "/") > 1
	switch {
	case strings.Contains(name, " "):
		return shapeWithSpaces(name, hasKnownExtension)
	case strings.Contains(name, "*"):
		if hasFolder || hasKnownExtension {
			return manyFiles
		}
	case base == "":
		if quoted || isDeep {
			return manyFiles
		}
		return maybeFile
	case isKnownName(base, quoted || hasFolder):
		return oneFile
	case !hasFolder:
		if hasKnownExtension && !isSymbol(base, quoted) {
			return oneFile
		}
	case hasKnownExtension, hasExtension(base) && (quoted || isDeep):
		return oneFile
	case folder[0] != '/' && path.Ext(base) == "":
		return maybeFile
	}
	return notFile
}

// shapeWithSpaces tells "docs/My notes.md" from a command such as "cat docs/a.md".
func shapeWithSpaces(name string, hasKnownExtension bool) shape {
	if !hasKnownExtension {
		return notFile
	}
	firstFolder, _, hasFolder := strings.Cut(name, "/")
	if hasFolder && !strings.Contains(firstFolder, " ") && !strings.Contains(name, " -") {
		return oneFile
	}
	return maybeFile
}

// shapeOfListedPath is for text that is known to be a path.
func shapeOfListedPath(name string) shape {
	if strings.HasSuffix(name, "/") || strings.Contains(name, "*") {
		return manyFiles
	}
	return oneFile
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

// isPlausiblePath rules out code, flags, addresses and package names.
func isPlausiblePath(name string, quoted bool) bool {
	if name == "" || len(name) > longestName || !hasLetter(name) {
		return false
	}
	isCode := strings.ContainsAny(name, "=|;\"'`?,") || strings.HasSuffix(name, ")") || strings.Contains(path.Base(name), "(")
	isFlagOrPackage := strings.ContainsAny(name[:1], "-@#")
	if isCode || isFlagOrPackage || strings.Contains(name, "//") {
		return false
	}
	firstFolder, rest, hasFolder := strings.Cut(name, "/")
	if !hasFolder {
		return true
	}
	if slices.Contains(webDomains, path.Ext(firstFolder)) && firstFolder[0] != '.' {
		return false
	}
	if quoted {
		return true
	}
	// In prose, a.js/b.js is two names and React/Next.js is none.
	folders := strings.Split(path.Dir(name), "/")
	isTwoNames := slices.ContainsFunc(folders, func(folder string) bool { return isKnownExtension(folder, true) })
	isTwoProducts := len(folders) == 1 && unicode.IsUpper(rune(name[0])) && isSymbol(rest, false)
	return !isTwoNames && !isTwoProducts
}

// isKnownExtension needs more than the name itself to believe a short one such as "a.c".
func isKnownExtension(base string, isMarkedAsPath bool) bool {
	extension := strings.TrimPrefix(path.Ext(base), ".")
	hasStem := len(base) > len(extension)+1
	isLongEnough := len(extension) > 1 || len(base) > 4 || isMarkedAsPath
	return hasStem && isLongEnough && words().extensions[strings.ToLower(extension)]
}

func isKnownName(base string, isMarkedAsPath bool) bool {
	lower := strings.ToLower(base)
	if lower[0] == '.' {
		isSettings := len(lower) > 4 && (strings.HasSuffix(lower, "ignore") || strings.HasSuffix(lower, "rc"))
		return words().names[lower] || strings.HasPrefix(lower, ".env.") || isSettings
	}
	if strings.HasPrefix(base, "Dockerfile.") {
		return true
	}
	// As plain words, "license" and "version" are not files.
	isNoWord := strings.Contains(lower, ".") || strings.HasSuffix(lower, "file")
	return words().names[lower] && (isNoWord || (isMarkedAsPath && base == strings.ToUpper(base)))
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
	return hasMixedCase && !strings.Contains(extension, ".")
}

// hasExtension accepts any ending that could be one.
func hasExtension(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if extension == "" || len(extension) > 12 || !unicode.IsLetter(rune(extension[0])) {
		return false
	}
	return !strings.ContainsFunc(extension, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsDigit(r) })
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func hasEnding(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isDocument(name string) bool { return hasEnding(name, ".md", ".mdx", ".mdc", ".rst", ".adoc") }

// isDataFile recognises the kinds of file that programs write as they run.
func isDataFile(name string) bool {
	return hasEnding(name, ".json", ".jsonl", ".log", ".csv", ".tsv", ".txt", ".lock", ".db", ".sqlite")
}

// isCommand recognises a script that is written as one would run it.
func isCommand(name string) bool {
	return strings.HasPrefix(name, "./") && hasEnding(name, ".sh", ".ps1", ".bat")
}

func isTestFile(name string) bool {
	name = strings.ToLower(name)
	return !isDocument(name) && (strings.Contains(name, "test") || strings.Contains(name, "spec") || strings.Contains(name, "e2e"))
}
