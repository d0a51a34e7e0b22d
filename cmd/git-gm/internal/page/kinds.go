package page

import (
	"slices"
	"strings"
)

const (
	ruleConflict = "overlap/conflict"
	ruleFile     = "overlap/file"
	ruleBase     = "overlap/base"
	ruleBroken   = "overlap/broken"
)

// kind says how two lanes overlap, or what else needs a person. The page's scripts know these names.
type kind string

const (
	brokenKind     kind = "broken"
	conflictKind   kind = "conflict"
	baseKind       kind = "base"
	clashKind      kind = "clash" // any other overlap: a claim, an assumption, a number in a series
	duplicateKind  kind = "duplicate"
	waivedKind     kind = "waived"
	resolvableKind kind = "resolvable"
	fileKind       kind = "file"

	// These are of problems alone.
	refusedKind kind = "refused"
	stuckKind   kind = "stuck"
)

func (k kind) rank() int {
	return slices.Index([]kind{brokenKind, conflictKind, baseKind, refusedKind, clashKind, duplicateKind, stuckKind, waivedKind, resolvableKind, fileKind}, k)
}

// kindOf gives the kind of a rule's findings, and whether they may be about two lanes.
func kindOf(rule string) (k kind, paired bool) {
	switch {
	case rule == ruleBroken:
		return brokenKind, true
	case rule == ruleConflict:
		return conflictKind, true
	case rule == ruleBase:
		return baseKind, true
	case rule == ruleFile:
		return fileKind, true
	case strings.HasPrefix(rule, "duplicate/"):
		return duplicateKind, true
	}
	return clashKind, strings.HasPrefix(rule, "overlap/")
}
