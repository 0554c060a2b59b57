package audit

import (
	"encoding/xml"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// runnerSetting is one value in a settings file. Its key has the keys around it, as in "test.coverage.exclude".
type runnerSetting struct {
	key, value string
}

// innerKey joins a key to those around it. It keeps the start of a long one, which is no runner's,
// so that memory does not grow with the square of the nesting.
func innerKey(outer, name string) string {
	const longestKey = 256
	if len(outer) > longestKey {
		return outer[:longestKey] + "." + name
	}
	return outer + "." + name
}

// settingsFormat says how to read one kind of file, and which of its keys choose tests.
type settingsFormat struct {
	read func(text string) ([]runnerSetting, error)
	// Each is a list of keys, with spaces between. A key also matches the end of a longer one.
	excludes, includes, selects, commands string
}

// settingsFormatOf returns nil for a file that holds no runner's settings.
func settingsFormatOf(file string) *settingsFormat {
	keys, ok := runners.SettingsOf(file)
	if !ok {
		return nil
	}
	return &settingsFormat{
		read:     settingsReaderOf(strings.ToLower(path.Base(file))),
		excludes: string(keys.Excludes),
		includes: string(keys.Includes),
		selects:  string(keys.Selects),
		commands: string(keys.Commands),
	}
}

func settingsReaderOf(name string) func(text string) ([]runnerSetting, error) {
	switch name {
	case "makefile", "gnumakefile", "justfile", ".justfile":
		return func(text string) ([]runnerSetting, error) { return readTestRecipe(name, text), nil }
	case "cargo.toml":
		return readCargoSettings
	}
	switch path.Ext(name) {
	case ".ini", ".cfg", ".yml", ".yaml":
		return readLineSettings
	case ".toml":
		return readTOMLSettings
	case ".xml", ".dist":
		return readXMLSettings
	case ".py":
		return readConftest
	case ".rb":
		return readSpecHelper
	case ".rspec":
		return readOptionsFile
	default:
		return readObjectSettings
	}
}

func (s runnerSetting) hasKey(keys string) bool {
	for key := range strings.FieldsSeq(keys) {
		if s.key == key || strings.HasSuffix(s.key, "."+key) {
			return true
		}
	}
	return false
}

// readObjectSettings reads the strings of JSON, JavaScript or TypeScript, each under the keys that enclose it.
func readObjectSettings(text string) ([]runnerSetting, error) {
	file, err := outlineOf("settings.ts", text)
	if err != nil {
		return nil, err
	}
	return settingsInCode(file.Tokens, ""), nil
}

func settingsInCode(code source.Tokens, outerKey string) []runnerSetting {
	var settings []runnerSetting
	key := outerKey
	for i := 0; i < len(code); i++ {
		t := code[i]
		startsEntry := i == 0 || code[i-1].Is(",")
		switch {
		case startsEntry && code.At(i+1).Is(":"):
			key = innerKey(outerKey, t.Text)
		case t.Is(", ;"):
			key = outerKey
		case t.Span > 0:
			end := i + int(t.Span)
			settings = append(settings, settingsInCode(code[i+1:end], key)...)
			i = end
		case t.Kind == source.String, t.Kind == source.Template:
			settings = append(settings, runnerSetting{key: key, value: t.Text})
		}
	}
	return settings
}

// readLineSettings reads INI, and YAML that has no nesting. A value may go on over indented lines.
func readLineSettings(text string) ([]runnerSetting, error) {
	var settings []runnerSetting
	key := ""
	for line := range strings.Lines(text) {
		value := strings.TrimSpace(line)
		if value == "" || value[0] == '#' || value[0] == ';' {
			continue
		}
		continues := line[0] == ' ' || line[0] == '\t' || line[0] == '-'
		if !continues {
			separator := strings.IndexAny(value, "=:")
			key = strings.TrimSpace(value[:max(separator, 0)])
			value = value[separator+1:]
		}
		for _, word := range splitArguments(strings.TrimPrefix(value, "- ")) {
			settings = append(settings, runnerSetting{key: key, value: strings.Trim(word, "[],")})
		}
	}
	return settings, nil
}

func readTOMLSettings(text string) ([]runnerSetting, error) {
	var document map[string]any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	return settingsInValue("", document), nil
}

func settingsInValue(key string, value any) []runnerSetting {
	var settings []runnerSetting
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			settings = append(settings, settingsInValue(innerKey(key, name), value[name])...)
		}
	case []any:
		for _, element := range value {
			settings = append(settings, settingsInValue(key, element)...)
		}
	case string:
		settings = append(settings, runnerSetting{key: key, value: value})
	}
	return settings
}

// readCargoSettings lists, under the key "off", what turns tests off.
// A binary with test = false is left out, since that is usual for one that has no tests.
func readCargoSettings(text string) ([]runnerSetting, error) {
	type target struct {
		Name string
		Test *bool
	}
	var manifest struct {
		Package struct{ Autotests *bool }
		Lib     target
		Test    []target
	}
	if err := toml.Unmarshal([]byte(text), &manifest); err != nil {
		return nil, err
	}
	isOff := func(flag *bool) bool { return flag != nil && !*flag }
	var settings []runnerSetting
	if isOff(manifest.Package.Autotests) && len(manifest.Test) == 0 {
		settings = append(settings, runnerSetting{key: "off", value: "autotests = false"})
	}
	if isOff(manifest.Lib.Test) {
		settings = append(settings, runnerSetting{key: "off", value: "test = false"})
	}
	for _, test := range manifest.Test {
		if isOff(test.Test) {
			settings = append(settings, runnerSetting{key: "off", value: test.Name})
		}
	}
	return settings, nil
}

// readConftest reads the strings of each statement at the top level. One under a condition is left out.
func readConftest(text string) ([]runnerSetting, error) {
	file, err := outlineOf("conftest.py", text)
	if err != nil {
		return nil, err
	}
	var settings []runnerSetting
	for _, d := range file.Decls {
		for _, t := range d.Tokens {
			if t.Kind == source.String {
				settings = append(settings, runnerSetting{key: d.Tokens[0].Text, value: t.Text})
			}
		}
	}
	return settings, nil
}

// readSpecHelper reads lines such as "config.filter_run_excluding :slow". One with a condition is left out.
func readSpecHelper(text string) ([]runnerSetting, error) {
	var settings []runnerSetting
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, "#")
		if mentionsAny(code, " if ", " unless ") {
			continue
		}
		words := strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" \t\r\n()=:,'\"", r) })
		if len(words) > 1 {
			settings = append(settings, runnerSetting{key: words[0], value: words[1]})
		}
	}
	return settings, nil
}

func readOptionsFile(text string) ([]runnerSetting, error) {
	var settings []runnerSetting
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			settings = append(settings, runnerSetting{key: "options", value: line})
		}
	}
	return settings, nil
}

type xmlElement struct {
	XMLName  xml.Name
	Text     string       `xml:",chardata"`
	Children []xmlElement `xml:",any"`
}

func readXMLSettings(text string) ([]runnerSetting, error) {
	var root xmlElement
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The file is already text, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	return root.settings(""), nil
}

func (e xmlElement) settings(outerKey string) []runnerSetting {
	key := innerKey(outerKey, e.XMLName.Local)
	settings := []runnerSetting{{key: key, value: strings.TrimSpace(e.Text)}}
	for _, child := range e.Children {
		settings = append(settings, child.settings(key)...)
	}
	return settings
}

// splitArguments splits at blanks outside quotes, and takes the quotes away.
func splitArguments(text string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	for _, r := range text + " " {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"' || r == '\'':
			quote = r
		case !unicode.IsSpace(r):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	return words
}

// readTestRecipe reads the commands of the test goal of a Makefile or a justfile.
func readTestRecipe(file, text string) []runnerSetting {
	recipe, _ := runners.ReadRecipe(file, text, "test")
	var settings []runnerSetting
	for _, command := range recipe.Commands {
		// Each line is a command of its own.
		settings = append(settings, runnerSetting{key: "test", value: command + " ;"})
	}
	return settings
}
