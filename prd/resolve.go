package prd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// link is one dependency as it is written, and what it means.
type link struct {
	text    string
	outcome outcome
	kind    nameKind
	// places are those of the items that it names.
	places []int
	// outside is set for "external" and the like.
	outside HoldReason
}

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
	unsquared   = strings.NewReplacer("[", "", "]", "")
	roundRemark = lazy.Pattern(`\s\([^()]*\)`)
)

// resolver works out what the references of one item mean.
type resolver struct {
	*directory
	from int
}

// resolve reads a reference as one name, or else as a list of names.
func (r resolver) resolve(text string, f force) []link {
	text = strings.TrimSpace(unsquared.Replace(plain(text)))
	if links, ok := r.name(text, f); ok {
		return links
	}
	var links []link
	for _, part := range doc.SplitCommas(strings.ReplaceAll(text, ";", ",")) {
		more := r.conjoined(part, f)
		links = append(links, more...)
		if slices.ContainsFunc(more, func(l link) bool { return len(l.places) > 0 && l.kind != bySubject }) {
			f = min(f, offered) // "1.1, see the notes"
		}
	}
	return links
}

// conjoined reads "a and b".
func (r resolver) conjoined(text string, f force) []link {
	if links, ok := r.name(text, f); ok {
		return links
	}
	var links []link
	for _, piece := range splitOutsideBrackets(text) {
		links = append(links, r.bracketed(piece, f)...)
		piece = roundRemark().ReplaceAllString(piece, "")
		if pause().MatchString(piece) {
			f = passing // "1.1 - for its table and its index"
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
func (r resolver) bracketed(text string, f force) []link {
	links := r.remarked(roundRemark().ReplaceAllString(text, ""), f)
	remark := strings.Trim(roundRemark().FindString(text), " ()")
	isNumbered := func(l link) bool { return len(l.places) > 0 && l.kind != bySubject && l.kind != byGroup }
	if remark == "" || slices.ContainsFunc(links, isNumbered) {
		return links
	}
	if inside := r.resolve(remark, passing); slices.ContainsFunc(inside, isNumbered) {
		return inside
	}
	return links
}

// remarked reads one name with whatever was said about it.
func (r resolver) remarked(text string, f force) []link {
	head := pause().Split(text, 2)[0]
	for _, name := range []string{text, head} {
		if links, ok := r.name(name, f); ok {
			return links
		}
	}
	if links := r.namesAmongWords(head, f); len(links) > 0 {
		return links
	}
	return r.unknown(head, f)
}

// name reads a text that is one name or one range, apart from fillers.
func (r resolver) name(text string, f force) ([]link, bool) {
	for _, name := range unique([]string{text, withoutFillers(text)}) {
		places, kind, ok := r.find(name, r.from)
		if !ok || kind == byTag {
			if links := r.span(name); len(links) > 0 {
				return links, true
			}
		}
		if ok && (f > passing || isDistinct(name)) {
			return []link{{text: name, kind: kind, places: places}}, true
		}
		if reason := outsideBlockers[squeeze(name)]; reason != "" && f == stated {
			return []link{{text: name, outside: reason}}, true
		}
	}
	first, _, _ := strings.Cut(text, " ")
	return nil, squeeze(text) == "" || isNothing(strings.Trim(first, ".,;")) || slices.Contains(falseWords[:2], squeeze(text))
}

// isDistinct reports whether a name is unlikely to stand in a sentence by chance.
func isDistinct(name string) bool {
	_, isLabel := parseLabel(name)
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
		first, okFirst := parseLabel(text[:at[0]])
		last, okLast := parseLabel(text[at[1]:])
		if last.prefix == "" {
			last.prefix = first.prefix // "T001-003"
		}
		if !okFirst || !okLast || first.series() != last.series() || compareNumbers(first.number, last.number) >= 0 {
			continue
		}
		places := r.between(first, last, r.from)
		if len(places) == 0 {
			places = r.groupsBetween(first, last)
		}
		if len(places) == 0 {
			continue
		}
		links := []link{{text: text, kind: byRange, places: places}}
		for i, end := range []label{first, last} {
			if _, _, ok := r.find(strings.TrimSpace(end.prefix+"#"+end.number), -1); !ok && len(r.between(end, end, -1)) == 0 {
				links = append(links, link{text: []string{text[:at[0]], text[at[1]:]}[i], outcome: mistyped})
			}
		}
		return links
	}
	return nil
}

// groupsBetween returns the items of "Phase 1-3".
func (r resolver) groupsBetween(first, last label) []int {
	var places []int
	for key, members := range r.places {
		inRange := key.label.series() == first.series() && compareNumbers(first.number, key.label.number) <= 0 && compareNumbers(key.label.number, last.number) <= 0
		if key.kind == byGroup && key.words == "" && inRange {
			places = append(places, earlierIfAmong(members, r.from)...)
		}
	}
	slices.Sort(places)
	return places
}

// namesAmongWords reads "T001 T002", "1.1 Add users" and "the schema from T001". A plain word or a
// whole number is a name only at the start, or among other names.
func (r resolver) namesAmongWords(text string, f force) []link {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '/' || r == '&' })
	var links []link
	leading := true
	for i := 0; i < len(words); i++ {
		word := words[i]
		l, used := leadingLabel(words[i:])
		if used == 2 {
			i++
			word += " " + words[i]
		}
		distinct := used > 0 && !l.isBare() || used == 0 && f == stated && strings.ContainsAny(word, "-_")
		if used == 0 && isFiller(word) && (f != stated || len(r.places[nameKey{kind: byID, words: spell(word)}]) == 0 || len(links) == 0) {
			continue
		}
		named, ok := r.name(word, f)
		counts := leading && (distinct || f == stated) || distinct && (f == stated || f == offered && l.prefix != "")
		ok = ok && len(named) > 0 && (named[0].kind != bySubject || distinct)
		switch {
		case counts && ok:
			links = append(links, named...)
		case counts && distinct && used > 0 && r.isInSeries(l) && (leading || l.prefix != ""): // not "Python 3.11"
			links = append(links, link{text: word, outcome: mistyped})
		default:
			leading = false
		}
	}
	return links
}

// unknown judges a text that names nothing.
func (r resolver) unknown(text string, f force) []link {
	text = strings.TrimSpace(text)
	l, isLabel := parseLabel(withoutFillers(text))
	quoted := strings.ContainsAny(text[:min(len(text), 1)], `"'`) || strings.HasPrefix(text, "“")
	switch {
	case isLabel && r.isInSeries(l) && (f > passing || !l.isBare()):
		return []link{{text: text, outcome: mistyped}}
	case f == stated, f == offered && (quoted || isLabel && l.prefix == "#" || r.resemblesSubject(text, r.from)):
		return []link{{text: text, outcome: dangling}}
	case f == offered:
		return []link{{text: text, outcome: unsure}}
	}
	return nil
}
