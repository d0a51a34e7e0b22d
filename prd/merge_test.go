package prd_test

import (
	"reflect"
	"slices"
	"testing"

	"gitgm/prd"
)

func alwaysSame(_, _ prd.Item) bool { return true }

// A field that is added to Item must be merged, or be listed here.
func TestMergeTakesEachFieldThatTheyChanged(t *testing.T) {
	notWritten := []string{"ID", "Phase", "Summary", "Source", "Line", "Changed", "FormerID", "ToolNames"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[prd.Item]()) {
		if !field.IsExported() || slices.Contains(notWritten, field.Name) {
			continue
		}
		ancestor := prd.Item{ID: "a"}
		theirs := ancestor
		value := reflect.ValueOf(&theirs).Elem().FieldByIndex(field.Index)
		switch field.Type.Kind() {
		case reflect.String:
			value.SetString("theirs")
		case reflect.Int:
			value.SetInt(1)
		case reflect.Slice:
			value.Set(reflect.ValueOf([]string{"theirs"}))
		default:
			continue
		}
		ours := ancestor
		ours.Phase = "ours"
		merged := prd.Merge{Same: alwaysSame}.Item(ancestor, ours, theirs)
		if got := reflect.ValueOf(merged).FieldByIndex(field.Index); !reflect.DeepEqual(got.Interface(), value.Interface()) {
			t.Errorf("%s is %v after the merge", field.Name, got)
		}
	}
}

func TestMergeOfPlans(t *testing.T) {
	merge := prd.Merge{
		Ancestor: load(t, `[{"id": "both", "verify": "old", "files": ["a", "b", "c"]}, {"id": "they-drop"}, {"id": "we-drop"}, {"id": "odd", "status": "hmm"}]`),
		Ours:     load(t, `[{"id": "both", "verify": "ours", "files": ["b", "c", "d"], "status": "done"}, {"id": "they-drop", "verify": "x"}, {"id": "odd", "status": "hmm"}, {"id": "our-new"}]`),
		Theirs:   load(t, `[{"id": "both", "verify": "theirs", "files": ["a", "c", "e"], "status": "cancelled"}, {"id": "their-new"}, {"id": "we-drop", "verify": "x"}, {"id": "odd"}]`),
		Same:     alwaysSame,
	}
	for _, want := range []struct {
		theirsWins bool
		ids        []string
		verify     string
	}{
		{true, []string{"both", "their-new", "we-drop", "odd", "our-new"}, "theirs"},
		{false, []string{"both", "their-new", "they-drop", "odd", "our-new"}, "ours"},
	} {
		merge.TheirsWins = want.theirsWins
		plan := merge.Plan()
		var ids []string
		for _, item := range plan.Items {
			ids = append(ids, item.ID)
		}
		if !slices.Equal(ids, want.ids) {
			t.Errorf("the items are %q, and not %q", ids, want.ids)
		}
		both, _ := plan.Item("both")
		if both.Verify != want.verify || !slices.Equal(both.Files, []string{"c", "d", "e"}) {
			t.Errorf("the item has %q and %q", both.Verify, both.Files)
		}
		if both.IsHeld() != want.theirsWins || both.Done() == want.theirsWins {
			t.Errorf("the item is %s, and %s", both.Status, both.Held)
		}
		if len(plan.Problems) > 0 {
			t.Errorf("a fault that they mended is left: %v", plan.Problems)
		}
	}
}
