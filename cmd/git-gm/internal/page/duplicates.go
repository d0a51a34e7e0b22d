package page

import (
	"gitgm/gates"
	"gitgm/gates/search"
)

const maxDuplicates = 100

// duplicate is a new function beside the one that it repeats.
type duplicate struct {
	Rule    string      `json:"rule"`
	Level   gates.Level `json:"level"`
	Message string      `json:"message"`
	Steps   []advice    `json:"steps"`
	Sides   [2]function `json:"sides"`
}

type function struct {
	Lane    string `json:"lane"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Listing int    `json:"listing"`
}

// byTwin parts each duplicate into one finding for its first twin, and one for its first in each other lane.
func byTwin(findings ...gates.Finding) []gates.Finding {
	var parted []gates.Finding
	for _, finding := range findings {
		repeats := finding.Repeats()
		if len(repeats) == 0 {
			parted = append(parted, finding)
		}
		seen := map[string]bool{}
		for _, repeat := range repeats {
			if lane := repeat.Related[0].Lane; !seen[lane] {
				seen[lane] = true
				parted = append(parted, repeat)
			}
		}
	}
	return parted
}

// addDuplicates tells each duplicate once, though two lanes may both be told of it.
func (g gatherer) addDuplicates(findings []gates.Finding) {
	told := map[[2]function]bool{}
	for _, finding := range byTwin(findings...) {
		if k, _ := kindOf(finding.Rule); k != duplicateKind || len(finding.Related) == 0 {
			continue
		}
		twin := finding.Related[0]
		sides := [2]function{{Lane: finding.Lane, Path: finding.Path, Line: finding.Line}, {Lane: twin.Lane, Path: twin.Path, Line: twin.Line}}
		if told[sides] {
			continue
		}
		told[[2]function{sides[1], sides[0]}] = true
		if len(g.Duplicates) == maxDuplicates {
			g.MoreDuplicates++
			continue
		}
		for i, side := range sides {
			lane := g.lane(side.Lane)
			blob, _ := g.project.Repo().FilesOf(lane).Blob(side.Path) // the gate has just read it
			first, last := search.FunctionAt(g.project, lane, side.Path, side.Line)
			sides[i].Listing = g.listings.excerpt(side.Path, blob, first, last)
			if _, own := lane.Change(side.Path); !own && len(lane.BuildsOn) == 0 {
				sides[i].Lane = g.Base
			}
		}
		g.Duplicates = append(g.Duplicates, duplicate{finding.Rule, finding.Level, finding.Message, advise(g.fromAnywhere(finding)), sides})
	}
}
