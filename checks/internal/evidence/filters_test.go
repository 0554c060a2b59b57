package evidence

import "testing"

func TestWhichFiltersMayHideAFailure(t *testing.T) {
	const twoLines = "ok a\nok b\n"
	tests := []struct {
		line, format string
		want         bool
	}{
		{"go test | tee log | tail -3", "go", false},
		{"go test | head -2", "go", true},
		{"go test | head -n 4", "go", false},
		{"go test | sort", "go", true},
		{"go test | grep 'ok|FAIL'", "go", true},
		{"go test | grep -e ok -e FAIL", "go", false},
		{"go test | grep -- '--- FAIL'", "go", true},
		{"go test | grep -c FAIL", "go", true},
		{`go test | grep -v "$NOISE"`, "go", true},
		{"go test; ls | grep ok", "go", false},
		{"go test >>log; grep ok log", "go", true},
		{"cargo test | grep 'test result'", "cargo", false},
		{"pytest | grep passed", "pytest", false},
	}
	for _, test := range tests {
		if mayHideFailures(parseLine(t, test.line, t.TempDir()), test.format, twoLines) != test.want {
			t.Errorf("%s: want %v", test.line, test.want)
		}
	}
}
