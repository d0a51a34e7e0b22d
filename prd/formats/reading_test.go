package formats_test

import (
	"reflect"
	"slices"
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

// A cache stores no field that is private or an interface, so a reading must make up for each such one.
func TestAStoredReadingLosesNoField(t *testing.T) {
	var lost []string
	var walk func(reflect.Type)
	walk = func(kind reflect.Type) {
		if slices.Contains([]reflect.Kind{reflect.Slice, reflect.Map, reflect.Pointer}, kind.Kind()) {
			walk(kind.Elem())
		}
		if kind.Kind() != reflect.Struct {
			return
		}
		for field := range kind.Fields() {
			if !field.IsExported() || field.Type.Kind() == reflect.Interface {
				lost = append(lost, field.Name)
			}
			walk(field.Type)
		}
	}
	walk(reflect.TypeFor[formats.Reading]())
	if restored := []string{"Promises", "folders"}; !slices.Equal(lost, restored) {
		t.Errorf("a cache loses %v, and Reading.Plan restores %v", lost, restored)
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
