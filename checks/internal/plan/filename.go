package plan

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

const longestName = 1024

// shape is how much a piece of text looks like a file.
type shape int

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
	slashed := strings.ReplaceAll(name, `\`, "/")
	if !plausible(slashed, quoted) {
		return "", notFile
	}
	folder, base := path.Split(slashed)
	extension := strings.TrimPrefix(path.Ext(base), ".")
	known := words().extensions[strings.ToLower(extension)] && len(base) > len(extension)+1 && (len(extension) > 1 || quoted || folder != "" || len(base) > 4)
	switch {
	case strings.Contains(slashed, " "):
		return name, when(known && folder != "" && !strings.Contains(slashed, " -") && !strings.Contains(strings.Split(folder, "/")[0], " "), oneFile,
			when(known, maybeFile, notFile))
	case strings.Contains(slashed, "*"):
		return name, when(folder != "" || known, manyFiles, notFile)
	case base == "":
		return name, when(quoted || strings.Count(folder, "/") > 1, manyFiles, maybeFile)
	case isKnownName(base, quoted || folder != ""):
		return name, oneFile
	case folder == "":
		return name, when(known && !isSymbol(base, quoted), oneFile, notFile)
	case known, looksLikeExtension(extension) && (quoted || strings.Count(folder, "/") > 1):
		return name, oneFile
	}
	return name, when(folder[0] != '/' && extension == "", maybeFile, notFile)
}

func when(condition bool, then, otherwise shape) shape {
	if condition {
		return then
	}
	return otherwise
}

// withoutSuffix cuts :12-40, #L12, ::symbol and :symbol() from a name.
func withoutSuffix(name string) string {
	if at := strings.IndexAny(name[min(2, len(name)):], ":#"); at >= 0 && !strings.Contains(name[at+2:], "/") {
		return name[:at+2]
	}
	return name
}

func plausible(name string, quoted bool) bool {
	if name == "" || len(name) > longestName || strings.ContainsAny(name, "=|;\"'`?") || strings.Contains(name, "//") ||
		strings.ContainsAny(name[:1], "-@!#") || strings.HasSuffix(name, ")") || !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	elements := strings.Split(name, "/")
	if strings.Contains(elements[len(elements)-1], "(") || strings.Contains(name, ",") && !strings.Contains(name, "{") {
		return false
	}
	folders := elements[:len(elements)-1]
	if len(folders) > 0 && slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".in"}, path.Ext(folders[0])) && folders[0][0] != '.' {
		return false
	}
	// In prose, a.js/b.js is two names and React/Next.js is none.
	return quoted || !slices.ContainsFunc(folders, func(folder string) bool {
		return len(folder) > len(path.Ext(folder)) && words().extensions[strings.TrimPrefix(path.Ext(folder), ".")]
	}) && (len(folders) != 1 || !unicode.IsUpper(rune(name[0])) || !isSymbol(elements[1], false))
}

func isKnownName(base string, marked bool) bool {
	lower := strings.ToLower(base)
	if lower[0] == '.' {
		return words().names[lower] || strings.HasPrefix(lower, ".env.") || len(lower) > 4 && (strings.HasSuffix(lower, "ignore") || strings.HasSuffix(lower, "rc"))
	}
	if strings.HasPrefix(base, "Dockerfile.") {
		return true
	}
	// As plain words, "license" and "version" are not files.
	return words().names[lower] && (strings.Contains(lower, ".") || strings.HasSuffix(lower, "file") || marked && base == strings.ToUpper(base))
}

// isSymbol spots res.json, and the names of products such as Node.js.
func isSymbol(base string, quoted bool) bool {
	stem, extension, _ := strings.Cut(base, ".")
	if words().receivers[stem] && slices.Contains([]string{"json", "html", "template", "lock", "sum", "mod"}, extension) {
		return true
	}
	if extension != "js" || stem == "" {
		return extension != strings.ToLower(extension) && extension != strings.ToUpper(extension) && !strings.Contains(extension, ".")
	}
	return stem == "Node" || !quoted && unicode.IsUpper(rune(stem[0]))
}

func looksLikeExtension(extension string) bool {
	return extension != "" && len(extension) <= 12 && unicode.IsLetter(rune(extension[0])) &&
		!strings.ContainsFunc(extension, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsDigit(r) })
}
