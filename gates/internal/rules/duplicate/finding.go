package duplicate

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
)

// findings tells of each ported layer once, and of each other function by itself.
func (q *search) findings(repeats []*repeat) []gate.Finding {
	if len(repeats) == 0 {
		return nil
	}
	a := newAdviser(q)
	for _, r := range repeats {
		a.chooseLead(r)
	}
	var findings []gate.Finding
	layers, rest := q.layersIn(repeats)
	for _, l := range layers {
		findings = append(findings, a.layerFinding(l))
	}
	for _, r := range rest {
		findings = append(findings, a.finding(r))
	}
	return findings
}

func (a *adviser) finding(r *repeat) gate.Finding {
	finding := a.verdict(r)
	finding.Message = r.message()
	finding.Next = a.nextStep(r, a.remedy(r), gate.Allow(r.original.rule(), r.fn.Path))
	for _, m := range r.leadFirst() {
		finding.Related = append(finding.Related, a.related(m))
	}
	return finding
}

// verdict is a finding without its words.
func (q *search) verdict(r *repeat) gate.Finding {
	isApart := r.original.reason != apart.None
	about := gate.Duplicate{Original: q.related(r.original), Apart: isApart, Unsure: r.original.likeness < sureCopy && !isApart}
	about.NewTwins = r.newTwins
	for _, from := range r.origins {
		about.Sources = append(about.Sources, from.path)
	}
	return gate.Finding{
		Rule: r.original.rule().ID, Level: r.original.level, Path: r.fn.Path, Line: r.fn.Line, About: r.fn.Symbol(), Duplicate: about,
	}
}

func (r *repeat) leadFirst() []*match {
	others := slices.DeleteFunc(slices.Clone(r.matches), func(m *match) bool { return m == r.lead })
	return append([]*match{r.lead}, others...)
}

// named is the twin of which the message says that it is repeated.
func (r *repeat) named() *match {
	if r.lead.likeness == r.original.likeness {
		return r.lead
	}
	return r.original
}

// whyLead says why a twin other than the named one is the one to use.
var whyLead = map[likeness]string{
	sureCopy: "is the same", nearCopy: "is much the same", rewrite: "does the same job", runnerUp: "may do the same job",
}

func (r *repeat) message() string {
	named := r.named()
	first := fmt.Sprintf("%s does the job of %s: %s", r.fn.Symbol(), where(&named.Function), named.evidence)
	if named.isCopy() {
		first = fmt.Sprintf("%s is a copy of %s", r.fn.Symbol(), where(&named.Function))
	}
	if named.edits > 0 {
		first += ", with " + phrase.Count(named.edits, "edit")
	}
	clauses := []string{first}
	if named.reason != apart.None {
		clauses = append(clauses, named.reason.String())
	}
	if r.lead != named {
		clauses = append(clauses, where(&r.lead.Function)+" "+whyLead[r.lead.likeness])
	}
	if copies := r.copies(); copies > 1 {
		clauses = append(clauses, "this is "+nth(copies+1)+" copy")
	}
	var others []string
	for _, m := range r.matches {
		if m != named && m != r.lead && m.likeness > runnerUp {
			others = append(others, where(&m.Function))
		}
	}
	if len(others) > 0 {
		clauses = append(clauses, "see also "+phrase.Some(others))
	}
	return strings.Join(clauses, "; ")
}

// copies counts the twins that are copies, less those of lanes that came later.
func (r *repeat) copies() int {
	count := 0
	for _, m := range r.matches {
		if m.isCopy() && m.standing.Rank != gate.First {
			count++
		}
	}
	return count
}

var ordinals = []string{3: "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}

// nth spells a place from the third on. Once the search has found as many copies as it looks for, there may be more.
func nth(place int) string {
	highest := min(lookalikes+1, len(ordinals)-1)
	if place < highest {
		return "the " + ordinals[place]
	}
	return "at least the " + ordinals[highest]
}

// where names a function and its place, for a message.
func where(f *index.Function) string {
	if f.Lane != nil {
		return fmt.Sprintf("%s (%s:%d in %s)", f.Symbol(), f.Path, f.Line, f.Lane.Name)
	}
	return fmt.Sprintf("%s (%s:%d)", f.Symbol(), f.Path, f.Line)
}
