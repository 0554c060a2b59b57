package cochange

import (
	"strings"
	"testing"
)

func TestNameWords(t *testing.T) {
	tests := []struct{ file, want string }{
		{"src/UserStore.test.ts", "user store"},
		{"tests/test_user_store.py", "user store"},
		{"spec/user-store_spec.rb", "user store"},
		{"HTTPServer2.go", "httpserver2"},
		{".gitignore", "gitignore"},
		{"größeÄndern.go", "größe ändern"},
		{"latin\xe9name.go", "latin name"},
		{"test.go", ""},
	}
	for _, test := range tests {
		got := strings.Join(nameWords(test.file), " ")
		if got != test.want {
			t.Errorf("nameWords(%q) = %q, want %q", test.file, got, test.want)
		}
	}
}
