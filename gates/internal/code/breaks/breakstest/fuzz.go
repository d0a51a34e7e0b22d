package breakstest

import (
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops/gittest"
)

// Fuzz gives a checker any text, under each of some paths in one tree. Its faults must stand on lines of the text.
func Fuzz(f *testing.F, c *checker.Checker, paths ...string) {
	repo := gittest.New(f).Open()
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string][]byte{}
		for _, path := range paths {
			files[path] = []byte(text + "\n")
		}
		tree := checker.NewTree(newLibrary(repo), repo.FilesOf(laneOn(t, repo, "", files)), func(string) []string { return paths })
		for _, path := range paths {
			file := tree.File(path)
			if c.Declarations != nil {
				c.Declarations(file)
			}
			lines := strings.Count(file.Text, "\n") + 1
			for _, fault := range c.Check(tree, file, checker.Focus{Whole: true}) {
				if fault.Line < 1 || fault.Line > lines {
					t.Errorf("%s has %d lines, and the fault %+v", path, lines, fault)
				}
			}
		}
	})
}
