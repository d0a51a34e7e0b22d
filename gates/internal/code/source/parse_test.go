package source

import (
	"errors"
	"strings"
	"testing"
)

func TestOddFilesAreRead(t *testing.T) {
	for name, content := range map[string]string{
		"long-line.py": "TABLE = " + numbers + "\ndef total():\n    return 1\n",
		"nul.js":       "const separator = '\x00'\n" + byPeople,
		"latin1.py":    "# caf\xe9\ndef total():\n    return '\xe9'\n",
		"latin1.go":    "package a\n// caf\xe9\nfunc total() int { return 1 }\n",
		"utf16.js":     "\xff\xfe" + strings.Join(strings.Split(byPeople, ""), "\x00") + "\x00",
	} {
		file := Parse(name, []byte(content))
		if file == nil || file.Problem != nil || len(file.Functions) != 1 {
			t.Errorf("%s: got %+v, want one function", name, file)
		}
	}
}

func TestWhatIsNotReadSaysWhy(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          error
	}{
		{"a.py", strings.Repeat("pass\n", MaxSize/5+1), ErrTooLarge},
		{"run", "#!/bin/sh\n" + strings.Repeat("true\n", MaxSize/5), ErrTooLarge},
		{"a.js", strings.Join(strings.Split(byPeople, ""), "\x00"), ErrEncoding},
		{"A.java", strings.Repeat("class A {\n", maxDepth+1) + "void f() {}" + strings.Repeat("}", maxDepth+1), ErrTooDeep},
	} {
		file := Parse(c.name, []byte(c.content))
		if file == nil || !errors.Is(file.Problem, c.want) {
			t.Errorf("%s does not say that %v", c.name, c.want)
		}
	}
}

func TestAPanicIsTheFilesProblem(t *testing.T) {
	p := prepare("a.js", []byte(byPeople))
	broken := *p.syntax
	broken.read = func(r *reader, all scope) {
		readScript(r, all)
		panic("lost its place")
	}
	p.syntax = &broken
	p.readGuarded("a.js")
	if !errors.Is(p.Problem, ErrFault) || !strings.Contains(p.Problem.Error(), "lost its place") {
		t.Errorf("the problem is %v", p.Problem)
	}
	if len(p.Functions) > 0 {
		t.Errorf("a half-read file keeps %d functions", len(p.Functions))
	}
}

func TestADoubtfulNameMakesNoTest(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          bool
	}{
		{"a_test.go", "package a", true},
		{"web/cart.spec.tsx", "", true},
		{"test_cart.py", "", true},
		{"src/test/java/A.java", "", true},
		{"Shop.Tests/Cart.cs", "", true},
		{"engine/spec/support/cart.rb", "", true},
		{"packages/bench/sum.ts", "", true},
		{"CartTest.kt", "import org.junit.Test\n", true},
		{"cart_test.py", "def test_sum():\n    assert total() == 1\n", true},
		{"src/cart-spec.js", "describe('cart', () => {})\n", true},
		{"ab_test.py", "def assign(user):\n    return user.id % 2\n", false},
		{"src/main/java/SpeedTest.java", "class SpeedTest { void run() {} }", false},
		{"src/openapi-spec.ts", byPeople, false},
		{"app/models/product_spec.rb", "class ProductSpec\nend\n", false},
		{"league/fixtures/views.py", "def table():\n    return 1\n", false},
		{"ShopTests/Cart.swift", "", true},
		{"app/ab_tests/assign.py", "def assign(user):\n    return user.id % 2\n", false},
		{"src/smoke-tests/cart.js", "describe('cart', () => {})\n", true},
		{"internal/spec/parse.go", "package spec", false},
		{"app/benchmarks/rates.py", "", false},
		{"contest/latest.go", "package contest\nimport \"testing\"", false},
	} {
		if got := IsTestFile(c.name, Parse(c.name, []byte(c.content))); got != c.want {
			t.Errorf("%s: a test is %t", c.name, got)
		}
	}
}

func TestAFolderOfTheProductIsNoShowcase(t *testing.T) {
	for name, want := range map[string]bool{
		"examples/cart/src/cart.py":         true,
		"crates/shop/examples/cart.rs":      true,
		"pkg/shop/examples/cart/main.go":    true,
		"app/shop/migrations/0007_carts.py": false,
		"app/examples/views.py":             false,
		"java/com/example/Cart.java":        false,
	} {
		if got := IsShowcase(name); got != want {
			t.Errorf("%s: a showcase is %t", name, got)
		}
	}
}

func TestAMigrationHasANumber(t *testing.T) {
	for name, want := range map[string]bool{
		"app/shop/migrations/0007_carts.py":  true,
		"Shop/Migrations/20240101_Carts.cs":  true,
		"migrations/versions/ae1027_cart.py": true,
		"internal/migrations/list.go":        false,
	} {
		if got := IsNumberedMigration(name); got != want {
			t.Errorf("%s: a migration is %t", name, got)
		}
	}
}
