package duplicate

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
)

// extractedShare is how much of an extracted function's words its caller must have lost. The rest may be new parameters.
const extractedShare = 0.75

// withoutExtracted drops the functions whose code the change takes out of
// a function that now calls them. That code is old, and so is any twin of it.
func withoutExtracted(functions []added, sources []gate.SourceChange) []added {
	donors := donorsIn(sources)
	return slices.DeleteFunc(functions, func(fn added) bool {
		return slices.ContainsFunc(donors[fn.Name], func(lost wordCounts) bool { return lost.covers(wordsIn(fn.Function)) })
	})
}

// donorsIn gives, for each name that an edited function calls, the words that this function lost.
func donorsIn(sources []gate.SourceChange) map[string][]wordCounts {
	donors := map[string][]wordCounts{}
	for _, change := range sources {
		if len(change.Edited) == 0 {
			continue
		}
		kept := map[version]bool{}
		for i := range change.After.Functions {
			kept[versionOf(&change.After.Functions[i])] = true
		}
		rewritten := map[string][]*source.Function{}
		for i := range change.Before.Functions {
			if old := &change.Before.Functions[i]; !kept[versionOf(old)] {
				rewritten[old.Symbol()] = append(rewritten[old.Symbol()], old)
			}
		}
		for _, now := range change.Edited {
			for _, old := range rewritten[now.Symbol()] {
				lost := wordsIn(old)
				for word, count := range wordsIn(now) {
					lost[word] -= count
				}
				for _, call := range now.Calls {
					name := call[strings.LastIndexAny(call, ".:>")+1:]
					donors[name] = append(donors[name], lost)
				}
			}
		}
	}
	return donors
}

// version tells overloads of one name apart.
type version struct {
	symbol string
	body   uint64
}

func versionOf(fn *source.Function) version { return version{fn.Symbol(), fn.BodyHash()} }

// wordCounts counts a body's names and strings.
type wordCounts map[string]int

func wordsIn(fn *source.Function) wordCounts {
	counts := wordCounts{}
	for _, token := range fn.Body {
		if token.Kind == source.Identifier || token.Kind == source.String {
			counts[token.Text]++
		}
	}
	return counts
}

func (w wordCounts) covers(other wordCounts) bool {
	covered := 0
	all := 0
	for word, count := range other {
		covered += max(0, min(count, w[word]))
		all += count
	}
	return all > 0 && float64(covered) >= extractedShare*float64(all)
}
