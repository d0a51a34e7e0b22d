package overlap

import (
	"fmt"
	"slices"
	"strconv"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

const (
	// maxRegionFindings is how many regions of one file get a finding each. The last of them lists the rest.
	maxRegionFindings = 5
	// maxLinesInMessage is how many of the rest its message spells out.
	maxLinesInMessage = 20
)

// region is one place of a conflict. For a conflict that is not about lines, it is the whole file, and its Region is zero.
type region struct {
	merge.Conflict
	merge.Region
}

func (r region) hasLines() bool { return len(r.Regions) > 0 }

// byRegion reports a conflict with another lane, or with the base. Word gives each region's finding its rule, level and words.
func byRegion(s *gate.Subject, other *gitops.Lane, conflict merge.Conflict, word func(region) gate.Finding) []gate.Finding {
	regions := conflict.Regions
	if len(regions) == 0 {
		regions = []merge.Region{{}}
	}
	var findings []gate.Finding
	for _, lines := range regions {
		finding := word(region{conflict, lines})
		finding.Path = conflict.Path
		finding.Line = lines.Ours
		finding.Resolvable = conflict.Resolvable
		finding.Related = []gate.Related{{Lane: other.Name, Path: conflict.PathIn(other), Line: lines.Theirs}}
		if len(regions) > 1 {
			// The other side's line stays put while this lane edits the file.
			finding.About = strconv.Itoa(lines.Theirs)
			finding.Message += fmt.Sprintf(" (line %d in %s)", lines.Theirs, other.Name)
		}
		findings = append(findings, finding)
	}
	return foldRegions(s, findings)
}

// foldRegions keeps a file with many regions short. The gravest keep their own findings.
func foldRegions(s *gate.Subject, findings []gate.Finding) []gate.Finding {
	if len(findings) <= maxRegionFindings {
		return findings
	}
	weight := func(finding gate.Finding) int { return gate.Error.AtMost(finding.Level).Weight() }
	slices.SortStableFunc(findings, func(a, b gate.Finding) int { return weight(b) - weight(a) })
	last := &findings[maxRegionFindings-1]
	var ours, theirs []string
	for _, folded := range findings[maxRegionFindings:] {
		own := gate.Related{Lane: s.Lane.Name, Path: folded.Path, Line: folded.Line}
		last.Related = append(last.Related, own, folded.Related[0])
		ours = append(ours, strconv.Itoa(folded.Line))
		theirs = append(theirs, strconv.Itoa(folded.Related[0].Line))
	}
	last.Message += "; the file also conflicts at " + lineList(ours)
	if !slices.Equal(ours, theirs) {
		last.Message += fmt.Sprintf(" (%s in %s)", lineList(theirs), last.Related[0].Lane)
	}
	return findings[:maxRegionFindings]
}

func lineList(lines []string) string {
	if len(lines) == 1 {
		return "line " + lines[0]
	}
	return "lines " + phrase.AtMost(maxLinesInMessage, lines)
}
