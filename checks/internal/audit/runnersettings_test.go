package audit

import (
	"strings"
	"testing"
)

func FuzzRunnerSettings(f *testing.F) {
	samples := [][2]string{
		{"package.json", `{"scripts": {"test": "jest -t a", "test:b": "jest b"}, "jest": {"testMatch": ["a/*.js"]}}`},
		{"vitest.config.ts", "export default {test: {exclude: ['a'], include: [`b`]}}\n"},
		{".mocharc.yml", "spec:\n- a.test.js\ngrep: b\n"},
		{"pytest.ini", "[pytest]\naddopts = -m 'not slow' --ignore a\ntestpaths =\n  tests\n"},
		{"pyproject.toml", "[tool.pytest.ini_options]\naddopts = ['-k', 'not a']\n"},
		{"Makefile", "test:\n\t@go test -run A ./...\n"},
		{"conftest.py", "collect_ignore = ['test_a.py']\n"},
		{"Cargo.toml", "[lib]\ntest = false\n[[test]]\nname = 'a'\ntest = false\n"},
		{".rspec", "--tag a\nspec/a_spec.rb\n"},
		{"spec_helper.rb", "config.filter_run_excluding :slow\n"},
		{"phpunit.xml", "<phpunit><testsuite><exclude>a</exclude></testsuite></phpunit>"},
	}
	for i, sample := range samples {
		f.Add(uint8(i), "", sample[1])
		f.Add(uint8(i), sample[1], strings.ReplaceAll(sample[1], "'a'", "'b'"))
	}
	f.Fuzz(func(t *testing.T, sample uint8, before, after string) {
		change := Change{Path: samples[int(sample)%len(samples)][0], Before: before, After: after, Existed: true, Exists: true}
		for _, finding := range Exclusions([]Change{change}) {
			if before == after || finding.Line < 1 || finding.Line > 1+strings.Count(after, "\n") {
				t.Errorf("%v is outside the change", finding)
			}
		}
	})
}

func TestSettingsPastTheLimitAreNamed(t *testing.T) {
	for _, count := range []int{maxFilters, maxFilters + 1} {
		changes := []Change{{Path: "pytest.ini", After: "addopts =" + strings.Repeat(" --ignore=a", count), Existed: true, Exists: true}}
		isNamed := len(UnreadSettings(changes)) == 1
		isCompared := len(Exclusions(changes)) > 0
		if isNamed != (count > maxFilters) || isCompared == isNamed {
			t.Errorf("%d filters: named %t, compared %t", count, isNamed, isCompared)
		}
	}
}

func TestXMLSettingsMayDeclareAnyEncoding(t *testing.T) {
	const text = `<?xml version="1.0" encoding="ISO-8859-1"?><phpunit><testsuite><exclude>tests/Slow</exclude></testsuite></phpunit>`
	if findings := Exclusions([]Change{{Path: "phpunit.xml", After: text, Existed: true, Exists: true}}); len(findings) != 1 {
		t.Errorf("got %v", findings)
	}
}
