package formats

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
)

// linesFormat is the least that a format can be: each line of a file is an item.
var linesFormat = &format.Format{Name: "line", Files: []string{"lines"}, Read: func(r *format.Reader) (*parsed.Plan, error) {
	file, _, err := r.Read("lines")
	plan := &parsed.Plan{Sources: []string{"lines"}}
	for i, subject := range strings.Split(file.Body, "\n") {
		plan.Items = append(plan.Items, &parsed.Item{Item: prd.Item{Subject: subject, Source: "lines", Line: i + 1}})
	}
	return plan, err
}}

func TestAFormatThatIsOnlyRead(t *testing.T) {
	listed := all
	all = append(slices.Clone(all), linesFormat)
	t.Cleanup(func() { all = listed })
	const text = "Add users\nAdd login"
	e := Editor{Root: t.TempDir(), LockFile: filepath.Join(t.TempDir(), "lock")}
	if err := os.WriteFile(filepath.Join(e.Root, "lines"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if file, err := e.Add(t.Context(), prd.Item{ID: "docs", Subject: "Docs", BlockedBy: []string{"add-login"}}); file != ".prd" || err != nil {
		t.Fatalf("added to %q: %v", file, err)
	}
	plan, err := Load(os.DirFS(e.Root), LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	item, _ := plan.Item("add-login")
	if item.Status != prd.Pending || !slices.Equal(plan.Waiting("docs"), []string{item.ID}) {
		t.Errorf("docs waits for %q, and the line is %+v", plan.Waiting("docs"), item)
	}
	if plan.CanEdit(item) || CanRemove(item) || RecordsCompletion(item) {
		t.Error("it is taken for a format that is written to")
	}
	if !IsPlanFile("lines") || !IsShared("lines") || !slices.Contains(Roots(Name{}), "lines") {
		t.Error("its file is not known as a plan file")
	}

	_, editErr := e.Edit(t.Context(), item.ID, prd.Change{Verify: new("true")})
	_, removeErr := e.Remove(t.Context(), item.ID)
	for _, err := range []error{editErr, removeErr} {
		if err == nil || !strings.HasPrefix(err.Error(), "lines:2: git gm reads line plans, and never writes to them") {
			t.Errorf("refused with %v", err)
		}
	}
	if err := e.WriteIDs(t.Context(), plan, map[string]string{item.ID: "login"}); err != nil {
		t.Error(err)
	}
	if now, err := os.ReadFile(filepath.Join(e.Root, "lines")); string(now) != text {
		t.Errorf("the file is now %q, %v", now, err)
	}
}
