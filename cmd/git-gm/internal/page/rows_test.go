package page

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestDiffRowsTellBothFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var before, after, gone, come []string
		for n := range random.IntN(40) {
			switch line := fmt.Sprint("line ", n); random.IntN(8) {
			case 0:
				before = append(before, line)
				gone = append(gone, line)
			case 1:
				after = append(after, line)
				come = append(come, line)
			default:
				before = append(before, line)
				after = append(after, line)
			}
		}
		rows := diffOf("a", []byte(strings.Join(before, "\r\n")), []byte(strings.Join(after, "\n"))).Rows
		texts := map[op][]string{}
		last := 0
		for _, r := range rows {
			texts[r.Op] = append(texts[r.Op], r.Text)
			if r.Op == kept || r.Op == added {
				if r.Line <= last || after[r.Line-1] != r.Text {
					t.Fatalf("%+v is out of place in %+v", r, rows)
				}
				last = r.Line
			}
		}
		if !slices.Equal(texts[removed], gone) || !slices.Equal(texts[added], come) {
			t.Fatalf("from %q to %q: %+v", before, after, rows)
		}
	}
}

func TestCutKeepsTheFocusAndCountsTheRest(t *testing.T) {
	rows := cut(rowsOf(make([]string, 1000), added, 1, 1001), []int{900})
	var notes []string
	for _, r := range rows {
		if r.Op == cutOut {
			notes = append(notes, r.Text)
		}
	}
	if want := []string{"612 lines cut", "88 lines cut"}; !slices.Equal(notes, want) || len(rows) != maxRows+2 || !slices.Contains(rows, row{Op: added, Line: 900}) {
		t.Errorf("%d rows, with %q", len(rows), notes)
	}
}

func TestCutKeepsEachOfManyConflicts(t *testing.T) {
	var focus []int
	for line := 20; line <= 1000; line += 20 {
		focus = append(focus, line)
	}
	rows := cut(rowsOf(make([]string, 1000), added, 1, 1001), focus)
	for _, line := range focus {
		if !slices.Contains(rows, row{Op: added, Line: line}) {
			t.Errorf("line %d is cut", line)
		}
	}
}

func TestListingsStopWhenThePageIsFull(t *testing.T) {
	l := newListings(nil)
	wide := func() listing { return listing{Rows: []row{{Text: strings.Repeat("é", 1000)}}} }
	l.room = 100
	if first := l.all[l.add(wide)]; !strings.HasSuffix(first.Rows[0].Text, "é… (600 more characters cut)") {
		t.Errorf("got %+v", first)
	}
	if second := l.all[l.add(wide)]; len(second.Rows) > 0 || !strings.HasPrefix(second.Note, "Cut") {
		t.Errorf("got %+v", second)
	}
}
