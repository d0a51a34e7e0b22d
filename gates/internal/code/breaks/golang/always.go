package golang

import (
	"go/parser"
	"go/token"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// FurtherConstraint returns the constraint of another file, unless that is built wherever this one is.
func FurtherConstraint(tree *checker.Tree, file, other *checker.File) string {
	further := constraintFromHead(tree, other)
	if further == "" {
		return ""
	}
	expression := parseConstraint(further)
	leavesOut := func(s setting) bool { return !expression.Eval(s.has) }
	if slices.ContainsFunc(buildFor(tree, constraintFromHead(tree, file)).settings, leavesOut) {
		return further
	}
	return ""
}

type headKey struct{ file *checker.File }

func constraintFromHead(tree *checker.Tree, file *checker.File) string {
	return checker.Remember(tree, headKey{file}, func() string {
		head, _ := parser.ParseFile(token.NewFileSet(), file.Path, file.Text, parser.ImportsOnly) // with an error it gives what it read
		return constraintOf(file, head)
	})
}
