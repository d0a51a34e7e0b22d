package golang_test

import (
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/golang"
)

func TestMerges(t *testing.T) { breakstest.Run(t, golang.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, golang.Checker) }

// BenchmarkSoundInSlices judges one function at a time, so that most is cut off. A fault
// that only this shows would be a false alarm, as the sides of a merge are judged whole.
func BenchmarkSoundInSlices(b *testing.B) {
	sliced := *golang.Checker
	sliced.Check = func(tree *checker.Tree, file *checker.File, _ checker.Focus) (faults []checker.Fault) {
		for i, line := range strings.Split(file.Text, "\n") {
			if line == "}" {
				faults = append(faults, golang.Checker.Check(tree, file, checker.Focus{Lines: []int{i + 1}})...)
			}
		}
		return faults
	}
	breakstest.Sound(b, &sliced)
}
