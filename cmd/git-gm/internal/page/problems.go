package page

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/audit"
	"gitgm/gates/phrase"
	"gitgm/gates/status"
)

const (
	maxProblems = 100
	// maxCases is how many pairs or details one problem spells out.
	maxCases = 50
)

// problem is one thing that needs a person.
type problem struct {
	// Key stays the same for as long as the problem lasts.
	Key   string   `json:"key"`
	Kind  kind     `json:"kind"`
	Title string   `json:"title"`
	Lanes []string `json:"lanes"`
	// Path is the file in which its lanes meet, and Pairs the places in the page's pairs of enough of them to name each lane.
	Path      string `json:"path"`
	Pairs     []int  `json:"pairs"`
	PairCount int    `json:"pair_count"`
	// Failure is a place among the page's failures.
	Failure *int     `json:"failure,omitempty"`
	Details []detail `json:"details"`
	// View names the view that tells more.
	View string `json:"view"`
}

type detail struct {
	Text  string   `json:"text"`
	Steps []advice `json:"steps"`
}

func (g gatherer) addProblems(audited *audit.Report, standings *status.Report) {
	problems := slices.Concat(g.testProblems(), g.pairProblems(), g.baseProblems(), g.laneProblems(audited, standings), g.checkoutProblems(), g.planProblems())
	slices.SortStableFunc(problems, func(a, b problem) int { return a.Kind.rank() - b.Kind.rank() })
	g.Problems, g.MoreProblems = firstOf(problems, maxProblems)
	for i := range g.Problems {
		shown := &g.Problems[i]
		shown.Pairs, _ = firstOf(shown.Pairs, maxCases)
		details, more := firstOf(shown.Details, maxCases)
		if more > 0 {
			shown.Details = append(details, detail{Text: fmt.Sprintf("And %d more.", more)})
		}
	}
}

// testProblems leaves out a failure of which a lane has changed since: somebody is at work on it.
func (g gatherer) testProblems() []problem {
	var problems []problem
	if last := g.Tests.Last; last != nil && last.BaseFails && !last.BaseMoved {
		problems = append(problems, problem{
			Key: "base fails", Kind: brokenKind, Title: g.Base + " fails the test alone", View: "landing", Details: []detail{{Steps: last.Steps}},
		})
	}
	for i, failed := range g.Tests.Failures {
		if len(failed.Changed) > 0 {
			continue
		}
		title := subjectOf(failed.Lanes) + " failed the test together"
		if len(failed.Lanes) == 1 {
			title = failed.Lanes[0] + " failed the test on " + g.Base
		}
		key := "broken " + strings.Join(slices.Sorted(slices.Values(failed.Lanes)), " ")
		problems = append(problems, problem{Key: key, Kind: brokenKind, Title: title, Lanes: failed.Lanes, Failure: &i, View: "landing"})
	}
	return problems
}

// subjectOf names two lanes, and counts more.
func subjectOf(lanes []string) string {
	if len(lanes) > 2 {
		return phrase.Count(len(lanes), "lane")
	}
	return strings.Join(lanes, " and ")
}
