package formats_test

import (
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"gitgm/prd/formats"
)

func unchanged(string) string { return "the same" }

// wantOutdatedBy wants a reading to be current until something happens, while its files stay as they are.
func wantOutdatedBy(t *testing.T, files fstest.MapFS, opts formats.LoadOptions, event func()) {
	t.Helper()
	reading, err := formats.Read(files, opts, unchanged)
	if err != nil || !reading.IsCurrent(opts, unchanged) {
		t.Fatalf("a new reading is not current: %v", err)
	}
	event()
	if reading.IsCurrent(opts, unchanged) {
		t.Error("the reading is still current")
	}
}

func TestReadingEndsWithADeferral(t *testing.T) {
	const file = ".beads/issues.jsonl"
	files := fstest.MapFS{file: {Data: []byte(`{"id":"a-1","title":"Later","status":"open","defer_until":"2000-02-01T00:00:00Z"}`)}}
	// The clock in there starts in January 2000, and jumps.
	synctest.Test(t, func(t *testing.T) {
		wantOutdatedBy(t, files, formats.LoadOptions{Name: formats.Name{File: file}}, func() { time.Sleep(40 * 24 * time.Hour) })
	})
}

func TestReadingFollowsTheActiveWorkstream(t *testing.T) {
	t.Setenv("GSD_WORKSTREAM", "")
	files := fstest.MapFS{".planning/workstreams/web/phases/01-a/01-01-PLAN.md": {Data: []byte("# Work\n")}}
	wantOutdatedBy(t, files, formats.LoadOptions{}, func() { t.Setenv("GSD_WORKSTREAM", "web") })
}
