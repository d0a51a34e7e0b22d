package index

import (
	"os"
	"path/filepath"
	"testing"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
	disk "gitgm/gitops/store"
)

// These are for profiling; scripts/speed times the whole program.
func benchRepository(b *testing.B) string {
	if os.Getenv("GM_BENCH_REPO") == "" {
		b.Skip("set GM_BENCH_REPO to a large checkout")
	}
	return os.Getenv("GM_BENCH_REPO")
}

func BenchmarkFirstIndex(b *testing.B) {
	dir := benchRepository(b)
	for b.Loop() {
		x := open(b, dir)
		s := x.store
		s.files = disk.CacheFolder(filepath.Join(b.TempDir(), "index"))
		s.segments = nil
		x.Functions()
	}
}

// BenchmarkWarmFile opens the index and searches for each function of one new file.
func BenchmarkWarmFile(b *testing.B) {
	dir := benchRepository(b)
	content, _ := os.ReadFile("build.go")
	file := source.Parse("new.go", content)
	open(b, dir).Functions()
	for b.Loop() {
		b.StopTimer()
		x := open(b, dir)
		b.StartTimer()
		for i := range file.Functions {
			x.Lookalikes(shape.SketchOf(&file.Functions[i]), 8, nil)
			x.Rank("new.go", file, &file.Functions[i], nil)
		}
	}
	b.ReportMetric(float64(len(file.Functions)), "functions")
}
