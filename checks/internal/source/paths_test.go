package source

import "testing"

func TestTestPaths(t *testing.T) {
	for _, test := range []struct {
		file       string
		isTest     bool
		testedStem string
	}{
		{"cart_test.go", true, "cart"},
		{"test_cart.go", false, "test_cart"},
		{"spec/cart.go", false, "cart"},
		{"testutil/cart.go", true, "cart"},
		{"src/cart.test.helper.ts", true, "cart"},
		{"src/__mocks__/cart.js", true, "cart"},
		{"src/contest.js", false, "contest"},
		{"test_cart.py", true, "cart"},
		{"conftest.py", true, "conftest"},
		{"src/tests.rs", true, "tests"},
		{"cart_spec.rb", true, "cart"},
		{"CartTest.php", true, "Cart"},
		{"Tests/Cart.php", true, "Cart"},
		{"test_cart.php", false, "test_cart"},
		{"src/test/java/shop/Carts.java", true, "Carts"},
		{"CartIT.java", true, "Cart"},
		{"app/src/main/java/shop/test/ABTest.java", false, "AB"},
		{"src/Cart.stories.tsx", true, "Cart"},
		{"src/features/support/chat.ts", false, "chat"},
		{"features/support/env.rb", true, "env"},
		{"test_cart.sh", true, "cart"},
	} {
		if IsTestPath(test.file) != test.isTest || TestedStem(test.file) != test.testedStem {
			t.Errorf("%s: got %v, %s", test.file, IsTestPath(test.file), TestedStem(test.file))
		}
	}
}

func TestIsTooling(t *testing.T) {
	for file, want := range map[string]bool{
		"vite.config.ts":    true,
		"src/app.config.ts": false,
		".eslintrc.js":      true,
		".env":              false,
		"src/cart.d.ts":     true,
		"setup.py":          true,
		"setup.rb":          false,
		"cart/build.rs":     true,
		"cart.go":           false,
	} {
		if IsTooling(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}
