package project

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func FuzzDefinitionOfDone(f *testing.F) {
	f.Add("[[done.check]]\nname = 'a'\ncommand = 'b | tail'\nwhen = ['*.py']\n")
	f.Add("done.rule = [{when = ['a/**/{b,c}'], needs = ['d/']}]\n")
	f.Fuzz(func(t *testing.T, text string) {
		var config Config
		err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config)
		if err != nil {
			err = describeConfigError(err, text)
		} else {
			err = config.checkDefinitionOfDone(text)
		}
		if err != nil && !strings.HasPrefix(err.Error(), ConfigFile) {
			t.Errorf("the error names no file: %v", err)
		}
		config.DoneNames("a/b/c.py")
	})
}
