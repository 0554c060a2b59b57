package source

import (
	"slices"
	"strings"
	"testing"
)

// summarise prints a declaration as "function Cart.add(item) public implicit".
func summarise(d *Decl) string {
	roles := map[Role]string{
		Statement: "statement", Import: "import", Type: "type", Value: "value", Function: "function", Test: "test",
	}
	if d.Name == "" {
		return roles[d.Role]
	}
	text := roles[d.Role] + " " + strings.TrimPrefix(d.Owner+"."+d.Name, ".")
	if d.Role != Function {
		return text
	}
	text += "(" + strings.Join(d.Params, ", ") + ")"
	if d.Public {
		text += " public"
	}
	if d.Implicit {
		text += " implicit"
	}
	return text
}

func checkOutline(t *testing.T, f *File, want []string) {
	t.Helper()
	var got []string
	for _, d := range f.Decls {
		got = append(got, summarise(d))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", f.Path, got, want)
	}
}

func TestOutline(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       []string
	}{
		{"a.go", `package a
import "fmt"
const Small = iota
var limit = 3
type Cart struct{}
func (c *Cart) Add(item string) {}
func (c Cart) String() string { return "" }
func init() {}`, []string{
			"import", "import", "type Small", "value limit", "type Cart",
			"function Cart.Add(c, item) public", "function Cart.String(c) public implicit", "function init() implicit",
		}},
		{"a.ts", `import { b } from "./b"
const c = require("c")
export const add = async (x: number, y = 1) => x + y
export const enum Size { Small }
class Cart {
  type = "a"
  static get(key: string) { return 1 }
  private clear() {}
}
export default function start() {}
export { Cart }
start()`, []string{
			"import", "import", "function add(x, y) public", "type Size", "type Cart", "value Cart.type",
			"function Cart.get(key) public", "function Cart.clear()", "function start() public implicit", "import", "statement",
		}},
		{"a.py", `from b import c
__all__ = ["Cart"]
LIMIT: int = 3
class Cart(Base):
    def add(self, item: dict[str, int] = None): return 1
    @abstractmethod
    def total(self): ...
def _clear():
    pass
if a:
    b()
elif c:
    d()`, []string{
			"import", "import", "value LIMIT", "type Cart", "function Cart.add(self, item) public implicit",
			"type Cart.total", "function _clear()", "statement",
		}},
		{"a.rs", `mod a;
use b::c;
const LIMIT: u8 = 3;
pub struct Cart;
impl<T> Cart { pub(crate) const fn add(mut item: T) {} }
impl fmt::Display for Cart { fn fmt(&self) {} }`, []string{
			"import", "import", "value LIMIT", "type Cart", "type Cart", "function Cart.add(item) public",
			"type Cart", "function Cart.fmt(self) implicit",
		}},
		{"a.rs", "#![allow(dead_code)]\npub fn add() {}\nmod b { #![deny(c)] #[inline] fn d() {} }", []string{
			"import", "function add() public", "type b", "import", "function b.d()",
		}},
		{"Cart.java", `package shop;
import static java.util.Map.*;
public sealed class Cart<T extends Item> {
    private final Map<String, List<? extends T>> items = new HashMap<>();
    static int limits[] = {1, 2};
    Record record;
    static { load(); }
    Cart(final Map<String, T> items, int... more) {}
    <R> java.util.List<R>[] map(Function<T, R> f) throws IOException { return null; }
    private @Size(max = 1) String record(@Named("a") String[] names) { return ""; }
    @Override public String toString() { return ""; }
    enum Size { @Old SMALL(1), LARGE(2); Size(int n) {} }
    record Line(int count) { Line { check(count); } }
    interface Store { void save(Cart<?> cart); default void clear() {} }
    @interface Old { String why() default ""; }
}`, []string{
			"import", "import", "type Cart", "value Cart.items", "value Cart.limits", "value Cart.record", "statement",
			"function Cart.Cart(items, more) public implicit", "function Cart.map(f) public", "function Cart.record(names)",
			"function Cart.toString() public implicit",
			"type Cart.Size", "type Size.Size", "function Size.Size(n) public implicit",
			"type Cart.Line", "function Line.Line() public implicit",
			"type Cart.Store", "type Store.save", "function Store.clear() public", "type Cart.Old", "type Old.why",
		}},
		{"a.rb", `require "b"
class Shop::Cart
  LIMIT = 3
  def self.build(items) = new(items)
  def to_s; end
  private
  def clear
  end
end`, []string{
			"import", "type Cart", "value Cart.LIMIT", "function Cart.build(items) public",
			"function Cart.to_s() public implicit", "type", "function Cart.clear()",
		}},
		{"a.php", `<?php
use B\C;
final class Cart {
    private int $count = 0;
    public function __construct(private Store $store) {}
    protected function add(string $item = 'a'): void {}
}`, []string{
			"import", "type Cart", "value Cart.$count",
			"function Cart.__construct($store) public implicit", "function Cart.add($item)",
		}},
	} {
		checkOutline(t, mustParse(t, test.file, test.text), test.want)
		checkOutline(t, mustParse(t, test.file, strings.ReplaceAll(test.text, "\n", "\r\n")), test.want)
	}
}

// A new language must get nothing that it did not ask for.
func TestALanguageHasOnlyWhatItDescribes(t *testing.T) {
	language := &Language{
		lexicon:      lexicon{quotes: `"`},
		declarations: declarationSyntax{containers: "class", methodsWithoutKeyword: true},
	}
	tokens, err := language.scan(`class Cart { total() { return cart.match; } } require("Other");`)
	if err != nil {
		t.Fatal(err)
	}
	f := &File{Language: language, Tokens: tokens}
	f.addMembers(tokens, nil)
	checkOutline(t, f, []string{"type Cart", "function Cart.total() public", "statement"})
	if f.BodyKind(f.Decls[1]) != PassThrough {
		t.Error("it has the branches or the calls of another language")
	}
	if len(f.ImportPaths()) > 0 || f.isCheck(tokens) || language.testFiles.isTestStem("test_cart") {
		t.Error("it has the imports, assertions or test names of another language")
	}
}
