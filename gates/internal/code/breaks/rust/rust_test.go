package rust_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/rust"
)

func TestMerges(t *testing.T) { breakstest.Run(t, rust.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, rust.Checker) }
