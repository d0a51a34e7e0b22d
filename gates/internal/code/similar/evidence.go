package similar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/words"
)

// evidence says what the pair shares, as in `both speak of root; use Stat, IsDir; hold "go.mod"`.
func (p *pair) evidence() string {
	var clauses []string
	for _, clause := range []struct {
		verb  string
		items []string
	}{
		{"speak of", p.sharedWords()},
		{"use", p.sharedCalls()},
		{"hold", p.sharedLiterals()},
	} {
		if len(clause.items) > 0 {
			clauses = append(clauses, clause.verb+" "+strings.Join(clause.items, ", "))
		}
	}
	if len(clauses) == 0 {
		return "they share much, though nothing rare"
	}
	return "both " + strings.Join(clauses, "; ")
}

// weightiest spells the query's few weightiest terms in the places that spell gives a text for.
func (p *pair) weightiest(where place, spell func(link) string) []string {
	const few, telling = 3, 2.5
	var shared []link
	for _, l := range p.query.links {
		if l.places&where != 0 && l.same&where != 0 && l.rarity >= telling {
			shared = append(shared, l)
		}
	}
	slices.SortStableFunc(shared, func(a, b link) int { return cmp.Compare(b.weight, a.weight) })
	var found []string
	for _, l := range shared {
		if text := spell(l); text != "" {
			found = append(found, text)
		}
		if len(found) == few {
			break
		}
	}
	return found
}

func (p *pair) sharedWords() []string {
	return p.weightiest(anyWord, func(l link) string {
		if (l.places|l.same)&purpose == 0 {
			return ""
		}
		return cmp.Or(p.query.spellings[l.term], words.Spell(l.term))
	})
}

func (p *pair) sharedCalls() []string {
	return p.weightiest(asCall, func(l link) string { return cmp.Or(p.query.spellings[l.term], l.term[len(callMark):]) })
}

func (p *pair) sharedLiterals() []string {
	return p.weightiest(asLiteral, func(l link) string {
		text := cmp.Or(p.query.spellings[l.term], l.term[len(literalMark):])
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text
		}
		// Escapes are as the source wrote them.
		return strings.ReplaceAll(strconv.Quote(text), `\\`, `\`)
	})
}
