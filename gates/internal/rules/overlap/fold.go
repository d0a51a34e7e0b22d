package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// maxNamed is how many lanes one lane's finding names before it counts the rest. Related has them all.
const maxNamed = 10

const stillMerge = "; the changes still merge"

// Fold joins each lane's findings about one shared file into one, at the level of the gravest.
func Fold(findings []gate.Finding) []gate.Finding {
	type place struct{ lane, path string }
	return joinShared(findings, func(f gate.Finding) place { return place{f.Lane, f.Path} }, foldPairs)
}

// Unfold undoes Fold, for a caller that weighs each pair of lanes by itself.
func Unfold(findings []gate.Finding) []gate.Finding {
	var pairs []gate.Finding
	for _, finding := range findings {
		if len(finding.Pairs) == 0 {
			pairs = append(pairs, finding)
		}
		pairs = append(pairs, finding.Pairs...)
	}
	return pairs
}

// OnceAFile keeps one finding for each shared file, for a report on many lanes. It names all the file's lanes.
func OnceAFile(findings []gate.Finding) []gate.Finding {
	return joinShared(findings, func(f gate.Finding) string { return f.Path }, speakForAll)
}

// isSharedFile leaves out the finding about another agent in the lane's own worktree.
func isSharedFile(f gate.Finding) bool {
	return f.Rule == File.ID && len(f.Related) > 0 && f.Related[0].Lane != f.Lane
}

// joinShared puts one finding in the place of those about shared files that have one key.
func joinShared[K comparable](findings []gate.Finding, keyOf func(gate.Finding) K, join func([]gate.Finding) gate.Finding) []gate.Finding {
	var kept []gate.Finding
	position := map[K]int{}
	groups := map[K][]gate.Finding{}
	for _, finding := range findings {
		if !isSharedFile(finding) {
			kept = append(kept, finding)
			continue
		}
		key := keyOf(finding)
		if len(groups[key]) == 0 {
			position[key] = len(kept)
			kept = append(kept, finding)
		}
		groups[key] = append(groups[key], finding)
	}
	for key, group := range groups {
		if len(group) > 1 {
			kept[position[key]] = join(group)
		}
	}
	return kept
}

func gravestFirst(a, b gate.Finding) int { return b.Level.Weight() - a.Level.Weight() }

func foldPairs(findings []gate.Finding) gate.Finding {
	pairs := Unfold(findings)
	slices.SortStableFunc(pairs, gravestFirst)
	folded := pairs[0]
	folded.Pairs = pairs
	folded.Related = nil
	for _, pair := range pairs {
		folded.Related = append(folded.Related, pair.Related...)
	}
	atWork, idle := otherLanes(pairs, folded)
	folded.Message = describeSharing(maxNamed, atWork, idle) + stillMerge
	if len(atWork) > 1 {
		folded.Next = step.Join(step.Say("for each, such as %s, ", atWork[0]), folded.Next)
	}
	return folded
}

// speakForAll widens the gravest lane's finding to every lane in the file.
func speakForAll(findings []gate.Finding) gate.Finding {
	slices.SortStableFunc(findings, gravestFirst)
	first := findings[0]
	atWork, idle := otherLanes(Unfold(findings), first)
	first.Message = describeSharing(len(atWork), atWork, idle)
	// A lane that the first one's own finding leaves out may conflict with it.
	if len(atWork)+len(idle) == len(first.Related) {
		first.Message += stillMerge
	}
	var refused []string
	for _, finding := range findings[1:] {
		if finding.Level == gate.Error {
			refused = append(refused, finding.Lane)
		}
	}
	if len(refused) > 0 {
		first.Message += "; it is an error for " + phrase.Some(refused) + " too"
	}
	return first
}

// otherLanes names the lanes of some pairs, but for a finding's own. Beside a graver finding, a lane that is only in notes is idle.
func otherLanes(pairs []gate.Finding, finding gate.Finding) (atWork, idle []string) {
	pairs = slices.Clone(pairs)
	slices.SortStableFunc(pairs, gravestFirst)
	seen := map[string]bool{finding.Lane: true}
	for _, pair := range pairs {
		for _, name := range []string{pair.Related[0].Lane, pair.Lane} {
			switch {
			case seen[name]:
			case pair.Level == gate.Note && finding.Level != gate.Note:
				idle = append(idle, name)
			default:
				atWork = append(atWork, name)
			}
			seen[name] = true
		}
	}
	return atWork, idle
}

func describeSharing(named int, atWork, idle []string) string {
	verb := "change"
	if len(atWork) == 1 {
		verb = "changes"
	}
	message := fmt.Sprintf("%s %s this file too", phrase.AtMost(named, atWork), verb)
	if len(idle) > 0 {
		message += fmt.Sprintf(" (and %s that nobody works on)", phrase.Count(len(idle), "branch"))
	}
	return message
}
