package parsed

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/internal/wording"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// link is one dependency as it is written, and what it means.
type link struct {
	text    string
	outcome outcome
	kind    nameKind
	// positions are those of the items that it names.
	positions []int
	// outside is set for "external" and the like.
	outside prd.HoldReason
}

// outcome is what came of looking a dependency up.
type outcome int

const (
	found outcome = iota
	// dangling names no item, and was surely meant to.
	dangling
	// mistyped is a dangling number of a numbering that the plan has.
	mistyped
	// unsure names no item, and may be a remark.
	unsure
)

// fillers stand around a name and add nothing to it: "completion of task 3", "1.1 is done".
var fillers = []string{
	"the", "a", "an", "all", "both", "also", "of", "on", "task", "tasks", "item", "items", "step", "steps", "and",
	"is", "are", "be", "to", "being", "has", "have", "been", "first", "above", "only", "must", "should", "can", "start", "run", "come", "comes",
	"done", "complete", "completes", "completed", "completion", "completing", "finished", "finishes", "finishing", "lands", "landed", "merged", "passes", "ready",
}

func isFiller(word string) bool { return slices.Contains(fillers, strings.ToLower(word)) }

var (
	conjunction = lazy.Pattern(`(?i)\s+(?:and|or|then|plus|&+)\s+|\s*\+\s*`)
	rangeSign   = lazy.Pattern(`(?i)\s*(?:\.\.+|…|–|—|-|~)\s*|\s+(?:to|through|thru)\s+`)
	roundRemark = lazy.Pattern(`\s\([^()]*\)`)
)

// resolver works out what the references of one item mean.
type resolver struct {
	*nameIndex
	from int
}

// resolve reads a reference as one name, or else as a list of names.
func (r resolver) resolve(text string, certainty wording.Certainty) []link {
	text = strings.TrimSpace(prose.Unsquared.Replace(prose.Plain(text)))
	if links, ok := r.name(text, certainty); ok {
		return links
	}
	var links []link
	for _, part := range doc.SplitCommas(strings.ReplaceAll(text, ";", ",")) {
		more := r.conjoined(part, certainty)
		links = append(links, more...)
		if slices.ContainsFunc(more, func(l link) bool { return len(l.positions) > 0 && l.kind != bySubject }) {
			certainty = min(certainty, wording.Likely) // "1.1, see the notes"
		}
	}
	return links
}

// conjoined reads "a and b".
func (r resolver) conjoined(text string, certainty wording.Certainty) []link {
	if links, ok := r.name(text, certainty); ok {
		return links
	}
	var links []link
	for _, piece := range splitOutsideBrackets(text) {
		links = append(links, r.bracketed(piece, certainty)...)
		piece = roundRemark().ReplaceAllString(piece, "")
		if prose.Pause().MatchString(piece) {
			certainty = wording.InPassing // "1.1 - for its table and its index"
		}
	}
	return links
}

func splitOutsideBrackets(text string) []string {
	var pieces []string
	start := 0
	for _, at := range conjunction().FindAllStringIndex(text, -1) {
		if piece := text[start:at[0]]; strings.Count(piece, "(") <= strings.Count(piece, ")") {
			pieces = append(pieces, piece)
			start = at[1]
		}
	}
	return append(pieces, text[start:])
}

// bracketed reads "T001 (the table)", and "the table (T001)".
func (r resolver) bracketed(text string, certainty wording.Certainty) []link {
	links := r.remarked(roundRemark().ReplaceAllString(text, ""), certainty)
	remark := strings.Trim(roundRemark().FindString(text), " ()")
	isNumbered := func(l link) bool { return len(l.positions) > 0 && l.kind != bySubject && l.kind != byGroup }
	if remark == "" || slices.ContainsFunc(links, isNumbered) {
		return links
	}
	if inside := r.resolve(remark, wording.InPassing); slices.ContainsFunc(inside, isNumbered) {
		return inside
	}
	return links
}

// remarked reads one name with whatever was said about it.
func (r resolver) remarked(text string, certainty wording.Certainty) []link {
	head := prose.Pause().Split(text, 2)[0]
	for _, name := range []string{text, head} {
		if links, ok := r.name(name, certainty); ok {
			return links
		}
	}
	if links := r.namesAmongWords(head, certainty); len(links) > 0 {
		return links
	}
	return r.unknown(head, certainty)
}

// name reads a text that is one name or one range, apart from fillers. A text such as "none" is read too, and gives no link.
func (r resolver) name(text string, certainty wording.Certainty) ([]link, bool) {
	for _, name := range prose.Unique([]string{text, withoutFillers(text)}) {
		positions, kind, ok := r.find(name, r.from)
		if !ok || kind == byTag {
			if links := r.span(name); len(links) > 0 {
				return links, true
			}
		}
		if ok && (certainty > wording.InPassing || isDistinct(name)) {
			return []link{{text: name, kind: kind, positions: positions}}, true
		}
		if reason := statusword.OutsideBlocker(name); reason != "" && certainty == wording.Stated {
			return []link{{text: name, outside: reason}}, true
		}
	}
	first, _, _ := strings.Cut(text, " ")
	isDenial := slices.Contains([]string{"", "false", "no"}, prose.Squeeze(text))
	return nil, statusword.IsNothing(strings.Trim(first, ".,;")) || isDenial
}

// isDistinct reports whether a name is unlikely to stand in a sentence by chance.
func isDistinct(name string) bool {
	_, isLabel := label.Parse(name)
	return isLabel || len(prose.LowerWords(name)) > 1
}

func withoutFillers(text string) string {
	words := strings.Fields(text)
	for len(words) > 1 && isFiller(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for len(words) > 1 && isFiller(words[0]) {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// span reads "T001-T003" and "1.1 to 1.4". An end that names nothing is a link of its own.
func (r resolver) span(text string) []link {
	for _, at := range rangeSign().FindAllStringIndex(text, 4) {
		first, okFirst := label.Parse(text[:at[0]])
		last, okLast := label.Parse(text[at[1]:])
		if last.Prefix == "" {
			last.Prefix = first.Prefix // "T001-003"
		}
		inOneSeries := okFirst && okLast && first.Series() == last.Series()
		if !inOneSeries || label.CompareNumbers(first.Number, last.Number) >= 0 {
			continue
		}
		positions := r.between(first, last, r.from)
		if len(positions) == 0 {
			positions = r.groupsBetween(first, last)
		}
		if len(positions) == 0 {
			continue
		}
		links := []link{{text: text, kind: byRange, positions: positions}}
		for i, end := range []label.Label{first, last} {
			if _, _, ok := r.find(strings.TrimSpace(end.Prefix+"#"+end.Number), -1); !ok && len(r.between(end, end, -1)) == 0 {
				links = append(links, link{text: []string{text[:at[0]], text[at[1]:]}[i], outcome: mistyped})
			}
		}
		return links
	}
	return nil
}

// groupsBetween returns the items of "Phase 1-3".
func (r resolver) groupsBetween(first, last label.Label) []int {
	var positions []int
	for key, members := range r.positions {
		inRange := key.label.Series() == first.Series() && label.CompareNumbers(first.Number, key.label.Number) <= 0 && label.CompareNumbers(key.label.Number, last.Number) <= 0
		if key.kind == byGroup && key.words == "" && inRange {
			positions = append(positions, earlierIfAmong(members, r.from)...)
		}
	}
	slices.Sort(positions)
	return positions
}

// namesAmongWords reads "T001 T002", "1.1 Add users" and "the schema from T001". A plain word or a
// whole number is a name only at the start, or among other names.
func (r resolver) namesAmongWords(text string, certainty wording.Certainty) []link {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '/' || r == '&' })
	var links []link
	leading := true
	for i := 0; i < len(words); i++ {
		word := words[i]
		l, used := label.Leading(words[i:])
		if used == 2 {
			i++
			word += " " + words[i]
		}
		isLabel := used > 0
		isStated := certainty == wording.Stated
		// Among stated names, a filler such as "start" may be an item's id.
		mayBeID := isStated && len(links) > 0 && len(r.positions[nameKey{kind: byID, words: canonical(word)}]) > 0
		if !isLabel && isFiller(word) && !mayBeID {
			continue
		}
		distinct := !l.IsBare()
		if !isLabel {
			distinct = isStated && strings.ContainsAny(word, "-_")
		}
		named, ok := r.name(word, certainty)
		countsAtStart := distinct || isStated
		hasLikelyPrefix := certainty == wording.Likely && l.Prefix != ""
		countsAnywhere := distinct && (isStated || hasLikelyPrefix)
		counts := countsAnywhere || leading && countsAtStart
		ok = ok && len(named) > 0
		isChanceWord := ok && !distinct && named[0].kind == bySubject
		isPlansNumber := isLabel && distinct && r.isInSeries(l)
		isVersion := !leading && l.Prefix == "" // "Python 3.11"
		switch {
		case counts && ok && !isChanceWord:
			links = append(links, named...)
		case counts && isPlansNumber && !isVersion:
			links = append(links, link{text: word, outcome: mistyped})
		default:
			leading = false
		}
	}
	return links
}

// unknown judges a text that names nothing.
func (r resolver) unknown(text string, certainty wording.Certainty) []link {
	text = strings.TrimSpace(text)
	l, isLabel := label.Parse(withoutFillers(text))
	quoted := strings.ContainsAny(text[:min(len(text), 1)], `"'`) || strings.HasPrefix(text, "“")
	mayBeCount := certainty == wording.InPassing && l.IsBare()
	isIssueNumber := isLabel && l.Prefix == "#"
	switch {
	case isLabel && r.isInSeries(l) && !mayBeCount:
		return []link{{text: text, outcome: mistyped}}
	case certainty == wording.InPassing:
		return nil
	case certainty == wording.Stated, quoted, isIssueNumber, r.resemblesSubject(text, r.from):
		return []link{{text: text, outcome: dangling}}
	}
	return []link{{text: text, outcome: unsure}}
}
