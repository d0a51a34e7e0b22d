package javascript

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

var (
	// equalityMatchers follow expect(value), and fail if the value lacks a key of the object that they are given.
	equalityMatchers = []string{"toEqual", "toStrictEqual", "toMatchObject"}
	// equalityAssertions do the same as members of assert, and take the value first.
	equalityAssertions = []string{"deepEqual", "deepStrictEqual", "partialDeepStrictEqual"}
)

// comparedBy returns the value that a call asserts something of, and what it should equal. Both are nil for any other call.
func comparedBy(call *syntax.Node) (actual, expected *syntax.Node) {
	if !call.Is(syntax.Call) || !call.Left.Is(syntax.Member) {
		return nil, nil
	}
	subject := call.Left.Left
	isExpect := subject.Is(syntax.Call) && subject.Left.Is(syntax.Name) && subject.Left.Name == "expect" && len(subject.Items) > 0
	switch {
	case isExpect && len(call.Items) > 0 && slices.Contains(equalityMatchers, call.Left.Name):
		return subject.Items[0], call.Items[0]
	case subject.Name == "assert" && len(call.Items) > 1 && slices.Contains(equalityAssertions, call.Left.Name):
		return call.Items[0], call.Items[1]
	}
	return nil, nil
}

// checkAssertion finds a test that expects a key which the value's type has lost. It compiles, and fails when it is run.
func (c *fileCheck) checkAssertion(call *syntax.Node) {
	actual, expected := comparedBy(call)
	if c.compiler.ChecksTypes && (expected.Is(syntax.Object) || expected.Is(syntax.Array) || expected.Is(syntax.Call)) {
		c.checkExpected(expected, c.resolver.TypeOf(actual), actual)
	}
}

func (c *fileCheck) checkExpected(expected *syntax.Node, have *types.Type, actual *syntax.Node) {
	switch {
	case expected.Is(syntax.Call) && expected.Left.Name == "objectContaining" && len(expected.Items) == 1:
		if expected.Left.Left.Is(syntax.Name) { // and no "expect.not"
			c.checkExpected(expected.Items[0], have, actual)
		}
	case expected.Is(syntax.Array) && have.Is(types.Array):
		for _, item := range expected.Items {
			c.checkExpected(item, have.Parts[0], actual)
		}
	case expected.Is(syntax.Object) && have.Is(types.Object):
		for _, property := range expected.Items {
			c.checkExpectedKey(property, have, actual)
		}
	}
}

func (c *fileCheck) checkExpectedKey(property *syntax.Node, owner *types.Type, actual *syntax.Node) {
	if !property.Is(syntax.Property) || property.Name == "" || property.Right.Is(syntax.Constant) && property.Right.Name == "undefined" {
		return
	}
	found := c.resolver.Member(owner, property.Name)
	if !found.IsMissing {
		c.checkExpected(property.Right, found.Type(), actual)
		return
	}
	fault := c.aboutMember(checker.Unresolved, owner.Name, property.Name, owner.File, actual)
	fault.Unsure = !c.isGoneFromValues(owner, property.Name)
	c.report(property, fault)
}

// isGoneFromValues reports whether a key that a type lacks is gone from its values too, which may have more than their type shows.
// That takes a side that has changed the key where the type is declared, and nothing in sight that still supplies it.
func (c *fileCheck) isGoneFromValues(owner *types.Type, key string) bool {
	changed := c.tree.LinesWith(key)
	if !slices.Contains(changed, owner.File) || suppliedKeys(c.tree, c.file)[key] {
		return false
	}
	return !slices.ContainsFunc(changed, func(path string) bool { return hasSubtypeWith(c.tree.File(path), owner.Name, key) })
}

type declarationsKey struct{}

// hasSubtypeWith reports whether a file declares a member in a type that builds on another.
func hasSubtypeWith(file *checker.File, base, member string) bool {
	if file == nil || !syntax.IsCode(file.Path) {
		return false
	}
	all := checker.Derive(file, declarationsKey{}, func() []checker.Declaration { return declarations(file) })
	owners := map[string]bool{}
	for _, d := range all {
		if d.Name == member && d.Owner != "" {
			owners[d.Owner] = true
		}
	}
	return slices.ContainsFunc(all, func(d checker.Declaration) bool {
		return d.Owner == "" && owners[d.Name] && slices.Contains(strings.Fields(d.Form), base)
	})
}

type suppliedKey struct{ file *syntax.File }

// suppliedKeys has those of a file's literals that are no expected value. A test may get back what it has put in.
func suppliedKeys(tree *checker.Tree, file *syntax.File) map[string]bool {
	return checker.Remember(tree, suppliedKey{file}, func() map[string]bool {
		keys := map[string]bool{}
		file.Root.Walk(func(n *syntax.Node) bool {
			if n.Is(syntax.Property) && n.Parent.Is(syntax.Object) {
				keys[n.Name] = true
			}
			_, expected := comparedBy(n.Parent)
			return n != expected
		})
		return keys
	})
}
