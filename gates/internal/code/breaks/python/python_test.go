package python_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/python"
)

func TestMerges(t *testing.T) { breakstest.Run(t, python.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, python.Checker) }
