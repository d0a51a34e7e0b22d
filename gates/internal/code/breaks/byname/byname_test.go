package byname_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/byname"
)

func TestMerges(t *testing.T) { breakstest.Run(t, byname.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, byname.Checker) }
