package secret

import (
	"strings"
	"testing"
)

func FuzzFilter(f *testing.F) {
	f.Add(`A="b c" curl -u me:word --token=${B:-c} https://me:word@host`, "Authorization: Bearer abcdefgh\npassword = 'a'")
	f.Add("pytest", "-----BEGIN PRIVATE KEY-----\nabc\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, command, output string) {
		// A wildcard would search this machine.
		if strings.ContainsAny(command, "*?") {
			return
		}
		const token = "Zq7Xk9Wj3Vy5"
		filter := NewFilter("API_TOKEN="+token+" "+command, dir)
		if shown := filter.Command + "\n" + filter.Text(output+"\n"+token); strings.Contains(shown, token) {
			t.Errorf("the token shows in %q", shown)
		}
	})
}
