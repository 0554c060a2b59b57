package project

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func keysOf(config reflect.Type, prefix string) (keys []string) {
	for field := range config.Fields() {
		key := prefix + field.Tag.Get("toml")
		if field.Type.Kind() == reflect.Struct && field.Type.Field(0).IsExported() {
			keys = append(keys, keysOf(field.Type, key+".")...)
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

func TestTheReferenceListsExactlyTheKeys(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(reference), "## Configuration")
	section, _, _ = strings.Cut(section, "\n## ")
	firstCells := strings.Join(regexp.MustCompile("(?m)^\\| `[^|]+").FindAllString(section, -1), "")
	listed, keys := regexp.MustCompile(`[a-z_.]+`).FindAllString(firstCells, -1), keysOf(reflect.TypeFor[Config](), "")
	if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(slices.Values(keys))) {
		t.Errorf("the reference has %q, and the configuration %q", listed, keys)
	}
}

func TestASettingThatIsAWordRefusesOtherValues(t *testing.T) {
	for _, config := range []string{
		"stop = 1", "on_unknown = true", "hand_over = [7]", "tdd.judge = 9", "tdd.linter = 1.5", "state.edits = 0",
		`stop = "of"`, "workflow.phases = [{name = 'a', requires = [1]}]",
	} {
		p := Open(t.Context(), t.TempDir(), "", ReadWrite)
		if err := p.Write(p.Abs(ConfigFile), []byte(config)); err != nil {
			t.Fatal(err)
		}
		if _, err := p.Config(); err == nil || !strings.Contains(err.Error(), "line 1") {
			t.Errorf("%s: got the error %v", config, err)
		}
	}
}
