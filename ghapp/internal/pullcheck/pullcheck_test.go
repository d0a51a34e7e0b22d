package pullcheck

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestStackBases(t *testing.T) {
	bases := StackBases([]Pull{
		{Number: 1, Branch: "low", Base: "main", OnDefault: true},
		{Number: 2, Branch: "mid", Base: "low"},
		{Number: 3, Branch: "top", Base: "mid"},
		{Number: 4, Branch: "release", Base: "lax"},
		{Number: 5, Branch: "fix", Base: "release"},
		{Number: 6, Branch: "x", Base: "y"},
		{Number: 7, Branch: "y", Base: "x"},
		{Number: 8, Branch: "lax", Fork: true, Base: "main", OnDefault: true},
		{Number: 9, Branch: "main", Base: "top"},
	})
	for number, want := range map[int]string{1: "{main []}", 3: "{main [2 1]}", 4: "{lax []}", 5: "{release []}", 6: "{y []}", 9: "{main [3 2 1]}"} {
		if got := fmt.Sprint(bases[number]); got != want {
			t.Errorf("pull request %d stands on %s, want %s", number, got, want)
		}
	}
}

func FuzzSummaries(f *testing.F) {
	f.Add(strings.Repeat("長", 400), 100)
	f.Add(markStart+" 1 x -2 -->", 3)
	f.Fuzz(func(t *testing.T, text string, count int) {
		TouchedIn(text)
		items := make([]string, uint(count)%200)
		for i := range items {
			items[i] = clip(text)
		}
		summary := fit(page{judge: &Judge{Request: Request{Workflow: true}}, touched: []int{3, 41}}.mark(), items, "end")
		if len(summary) > maxSummary || utf8.ValidString(text) && !utf8.ValidString(summary) || fmt.Sprint(TouchedIn(summary)) != "[3 41]" {
			t.Errorf("%d bytes: %.200s", len(summary), summary)
		}
	})
}
