package javascript_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/javascript"
)

func TestMerges(t *testing.T) { breakstest.Run(t, javascript.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, javascript.Checker) }
