package steps

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"gitgm/prd"
)

// planOf links steps that are written "a | b c | d". A + ticks an item, a ? sets it aside, and "a>d" depends on d.
func planOf(text string) *prd.Plan {
	var steps []Step
	for written := range strings.SplitSeq(text, "|") {
		var step Step
		for word := range strings.FieldsSeq(written) {
			names := strings.Split(word, ">")
			item := &prd.Item{ID: strings.Trim(names[0], "+?"), BlockedBy: names[1:], Status: prd.Pending, Wave: fmt.Sprint(len(steps))}
			if strings.Contains(word, "+") {
				item.Status = prd.Completed
			}
			if strings.Contains(word, "?") {
				item.Held.Reason = prd.Deferred
			}
			step = append(step, item)
		}
		steps = append(steps, step)
	}
	Link(steps)
	var items []prd.Item
	for _, step := range steps {
		for _, item := range step {
			items = append(items, *item)
		}
	}
	return prd.NewPlan(items, nil, nil, fstest.MapFS{})
}

func TestOrder(t *testing.T) {
	for text, want := range map[string]string{
		"a | b c | d":         "[[a] [b c] [d]]",
		"a | +b | +c | d":     "[[a] [d]]",
		"a | +b c | +d | e f": "[[a] [c] [e f]]",
		"a | ?b | | c ?d | e": "[[a] [c] [e]]",
		"a>c | b | c | d":     "[[b] [c] [a] [d]]",
		"a>d b>a c | d | e":   "[[c] [d] [a] [b] [e]]",
		"a>c | b>c | c | d":   "[[c] [a] [b] [d]]",
		"a>c | b | ?c | d":    "[[b]]",
		"a b>a c | d":         "[[a c] [b] [d]]",
	} {
		plan := planOf(text)
		got := fmt.Sprint(plan.Waves(prd.WaveOptions{AssumeIndependent: true}).Waves)
		if got != want || len(plan.Problems) > 0 {
			t.Errorf("%s: the waves are %s, want %s; problems: %v", text, got, want, plan.Problems)
		}
	}
}

func TestATrueCycleStays(t *testing.T) {
	if problems := planOf("a>c | b | c>a").Problems; len(problems) != 1 || problems[0].Kind != prd.Cycle {
		t.Errorf("problems: %v", problems)
	}
}

func TestWideStepsHaveFewEdgesAndTrueWaves(t *testing.T) {
	var text strings.Builder
	for i := range 6 * widest {
		fmt.Fprintf(&text, "t%d ", i)
		if i == 3*widest {
			text.WriteString("|")
		}
	}
	plan := planOf(text.String())
	for _, item := range plan.Items {
		if len(item.BlockedBy) > widest {
			t.Fatalf("%s waits for %d items", item.ID, len(item.BlockedBy))
		}
		for _, id := range item.BlockedBy {
			if before, _ := plan.Item(id); before.Wave == item.Wave {
				t.Fatalf("%s waits for %s in its own wave", item.ID, id)
			}
		}
	}
}
