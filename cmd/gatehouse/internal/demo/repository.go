package demo

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

const planText = `| File           | Change |
|----------------|--------|
| discount.go    | CREATE |
| price.go       | MODIFY |
| docs/prices.md | MODIFY |
`

const priceText = `package shop

func Price(items int) int { return 10 * items }
`

const priceTestText = `package shop

import "testing"

func TestBulk(t *testing.T) {
	if Price(20) != 200 {
		t.Error("want 200")
	}
}
`

const discountText = `package shop

func discount(total int) int { return total / 10 }
`

const discountTestText = `package shop

import "testing"

func TestDiscount(t *testing.T) {
	if discount(200) != 20 {
		t.Error("want 20")
	}
}
`

var (
	discountedPriceText = strings.Replace(priceText, "10 * items", "10*items - discount(10*items)", 1)
	skippedTestText     = strings.Replace(priceTestText, "\tif ", "\tt.Skip(\"flaky\")\n\tif ", 1)
)

// makeRepository commits a small project with go-git, so that the demo needs no git program or identity.
func makeRepository(dir string) error {
	files := map[string]string{
		"go.mod":         "module example.com/shop\n",
		"plan.md":        planText,
		"price.go":       priceText,
		"price_test.go":  priceTestText,
		"docs/prices.md": "# Prices\n",
	}
	for name, text := range files {
		if err := textfile.Replace(filepath.Join(dir, name), []byte(text)); err != nil {
			return err
		}
	}
	repository, err := git.PlainInit(dir, false)
	if err != nil {
		return err
	}
	worktree, err := repository.Worktree()
	if err != nil {
		return err
	}
	if _, err := worktree.Add("."); err != nil {
		return err
	}
	author := &object.Signature{Name: "gatehouse demo", When: time.Now()}
	_, err = worktree.Commit("Start", &git.CommitOptions{Author: author})
	return err
}
