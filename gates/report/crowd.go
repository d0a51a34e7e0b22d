package report

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/phrase"
)

const (
	// fewLanes is how many lanes may meet in one file, and have each finding spelled out.
	fewLanes = 5
	// maxInCrowd is how many findings are spelled out where there are more.
	maxInCrowd = 2
)

// crowdKind is the same for findings that differ only in their lanes and lines.
type crowdKind struct {
	level      gates.Level
	rule, path string
	resolvable bool
}

func crowdKindOf(f gates.Finding) crowdKind { return crowdKind{f.Level, f.Rule, f.Path, f.Resolvable} }

// crowd is the findings of one kind among many lanes.
type crowd []gates.Finding

// takeCrowds parts the crowds from the other findings. Notes are folded anyway.
func takeCrowds(findings []gates.Finding) (crowds []crowd, others []gates.Finding) {
	var kinds []crowdKind
	byKind := map[crowdKind]crowd{}
	for _, finding := range findings {
		kind := crowdKindOf(finding)
		if byKind[kind] == nil {
			kinds = append(kinds, kind)
		}
		byKind[kind] = append(byKind[kind], finding)
	}
	isCrowd := map[crowdKind]bool{}
	for _, kind := range kinds {
		c := byKind[kind]
		isCrowd[kind] = kind.level != gates.Note && len(c) > maxInCrowd+1 && len(c.lanes()) > fewLanes
		if isCrowd[kind] {
			crowds = append(crowds, c)
		}
	}
	return crowds, slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool { return isCrowd[crowdKindOf(f)] })
}

// lanes names each lane that has one of the findings, and then each that one is about.
func (c crowd) lanes() []string {
	var names []string
	isNamed := map[string]bool{"": true}
	for _, laneOf := range []func(gates.Finding) string{func(f gates.Finding) string { return f.Lane }, otherLane} {
		for _, finding := range c {
			if name := laneOf(finding); !isNamed[name] {
				isNamed[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}

// crowdsText writes the crowds of one level. Those of a rule that has many are counted, as a long group is.
func (o Options) crowdsText(crowds []crowd, level gates.Level) string {
	const maxFiles = 3
	var rules []string
	byRule := map[string][]crowd{}
	for _, c := range crowds {
		if rule := c[0].Rule; c[0].Level == level {
			if byRule[rule] == nil {
				rules = append(rules, rule)
			}
			byRule[rule] = append(byRule[rule], c)
		}
	}
	text := ""
	for _, rule := range rules {
		shown := byRule[rule]
		if len(shown) > maxFiles {
			shown = shown[:maxFiles-1]
		}
		for _, c := range shown {
			text += o.crowdText(c)
		}
		if left := byRule[rule][len(shown):]; len(left) > 0 {
			text += o.crowdsCounted(left)
		}
	}
	return text
}

func (o Options) crowdText(c crowd) string {
	text := ""
	for _, finding := range c[:maxInCrowd] {
		text += o.findingText(finding)
	}
	rest := c[maxInCrowd:]
	lanes := rest.lanes()
	who := "among " + phrase.Some(lanes)
	if !slices.ContainsFunc(c, func(f gates.Finding) bool { return f.Lane != c[0].Lane }) {
		who = "with " + phrase.Some(lanes[1:])
	}
	return text + o.wrapped(Plain(fmt.Sprintf("and %d more like it, %s (%s)", len(rest), who, o.wayToRest(c[0].Rule))), indent)
}

func (o Options) crowdsCounted(crowds []crowd) string {
	var paths []string
	count := 0
	for _, c := range crowds {
		count += len(c)
		paths = append(paths, c[0].Path)
	}
	line := fmt.Sprintf("and %d more of %s, in %s (%s)", count, crowds[0][0].Rule, phrase.Some(slices.Compact(paths)), o.wayToRest(crowds[0][0].Rule))
	return o.wrapped(Plain(line), indent)
}
