package breakstest

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

var soundTree = flag.String("tree", "", "a `repository` whose HEAD builds, for the checkers to read")

// Sound lists the faults that a checker finds in the HEAD of the repository that -tree names. That code builds,
// so each is false. It is harmless while both sides of a merge show it, but points to what the checker misreads.
func Sound(b *testing.B, c *checker.Checker) {
	if *soundTree == "" {
		b.Skip("needs -tree")
	}
	checkout := gittest.At(b, *soundTree)
	repo := checkout.Open()
	files := repo.FilesAt(gitops.OID(checkout.Git("rev-parse", "HEAD")))
	listed, err := files.List()
	if err != nil {
		b.Fatal(err)
	}
	tree := checker.NewTree(newLibrary(repo), files, func(string) []string { return nil })
	checked := 0
	faults := 0
	for _, listed := range listed {
		if !c.Reads(listed.Path) || !listed.IsFile() {
			continue
		}
		file := tree.File(listed.Path)
		if file == nil || file.TooLarge {
			continue
		}
		checked++
		for _, fault := range c.Check(tree, file, checker.Focus{Whole: true}) {
			if fault.Unsure {
				continue
			}
			faults++
			fmt.Printf("%s:%d: %s %s\n", file.Path, fault.Line, kinds[fault.Kind], fault.Symbol)
		}
	}
	b.ReportMetric(float64(checked), "files")
	b.ReportMetric(float64(faults), "faults")
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	return paths
}
