package hostpath

import "testing"

func TestEverySpellingOfAWindowsPathIsOne(t *testing.T) {
	for given, want := range map[string]string{
		`D:\repo\src\a.go`: `D:\repo\src\a.go`, "d:/repo/src/a.go": `D:\repo\src\a.go`, "/d/repo": `D:\repo`, "/d": `D:\`, "/cygdrive/d/repo": `D:\repo`,
		`\\?\D:\repo`: `D:\repo`, `\\server\share\a`: `\\server\share\a`, "src/a.go": `src\a.go`, "/dev/null": `\dev\null`, "": "",
	} {
		if got := native(given, true, nil); got != want {
			t.Errorf("%s is %s, want %s", given, got, want)
		}
	}
}

func TestAWindowsPathIsFoundFromAPosixSystem(t *testing.T) {
	for given, want := range map[string]string{
		`D:\repo\src\a.go`: "/d/repo/src/a.go", `C:\Program Files\x`: "/mnt/c/Program Files/x", "/d/repo": "/d/repo", `odd\name.go`: `odd\name.go`, "a:b": "a:b",
	} {
		if got := native(given, false, func(folder string) bool { return folder == "/mnt/c" }); got != want {
			t.Errorf("%s is %s, want %s", given, got, want)
		}
	}
}
