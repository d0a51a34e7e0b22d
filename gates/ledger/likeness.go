package ledger

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/prose"
)

// Likeness is what an item is known by once its subject has changed. Events of earlier releases have none.
// The plan may be private, so it holds digests, and those of single words are too short to name a word.
type Likeness struct {
	// Words and Files hold a digest for each of the subject's telling words and the item's files.
	Words string `json:"words,omitempty"`
	Files string `json:"files,omitempty"`
	// Kinds are the kinds of work that the subject names.
	Kinds string `json:"kinds,omitempty"`
	// Verify is of the verify command, even of an empty one, and Prose of the description and the acceptance lines.
	Verify string `json:"verify"`
	Prose  string `json:"prose,omitempty"`
	// Formerly holds the digests of the subjects that the plan says it had.
	Formerly string `json:"formerly,omitempty"`
	// Place has a digest for each sign.
	Place prd.Place `json:"place,omitzero"`
}

const (
	wordMarkLength = 3
	markLength     = 12
	// stemLength makes one word of "table" and "tables".
	stemLength = 5
	// maxMarks keeps an event small.
	maxMarks = 24
)

// fillerWords say nothing of what an item is about.
var fillerWords = strings.Fields(`an the of for to in on with and or by from its it new old
	add adds create implement make build write set up`)

// kindsOfWork turn an item into another: "Drop the users table" is not "Add the users table" in other words.
var kindsOfWork = map[string]string{
	"remove": "remove", "drop": "remove", "delete": "remove", "revert": "remove", "undo": "remove", "disable": "remove", "deprecate": "remove",
	"test": "test", "tests": "test", "benchmark": "test",
	"document": "document", "docs": "document", "documentation": "document", "explain": "document",
	"fix": "fix", "repair": "fix", "debug": "fix",
	"refactor": "rework", "rewrite": "rework", "rename": "rework", "migrate": "rework", "optimize": "rework", "optimise": "rework",
	"review": "review", "audit": "review",
	"deploy": "release", "release": "release", "publish": "release",
}

func markOf(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:markLength]
}

func subjectMark(subject string) string {
	return markOf(strings.Join(strings.Fields(strings.ToLower(subject)), " "))
}

// markSet spells a set of marks as one text, which keeps a Task comparable.
func markSet(marks []string) string {
	marks = slices.Compact(slices.Sorted(slices.Values(marks)))
	return strings.Join(marks[:min(len(marks), maxMarks)], " ")
}

// tellingWords returns the marks of a text's telling words, and the kinds of work that it names.
func tellingWords(text string) (marks, kinds []string) {
	for _, word := range prose.LowerWords(text) {
		if kind, names := kindsOfWork[word]; names {
			kinds = append(kinds, kind)
		} else if word != "a" && !slices.Contains(fillerWords, word) {
			stem := []rune(strings.TrimSuffix(word, "s"))
			marks = append(marks, markOf(string(stem[:min(len(stem), stemLength)]))[:wordMarkLength])
		}
	}
	return marks, kinds
}

func likenessOf(item prd.Item) Likeness {
	var former []string
	for _, subject := range item.Formerly {
		former = append(former, subjectMark(subject))
	}
	likeness := Likeness{Formerly: markSet(former), Place: item.Place}
	for _, sign := range likeness.Place.Signs() {
		if *sign != "" {
			*sign = markOf(*sign)
		}
	}
	// Its neighbours share its files, its text and most of its words, so only the plan's history can tell of a rewording.
	if item.OfTool {
		return likeness
	}
	words, kinds := tellingWords(item.Subject)
	var files []string
	for _, file := range item.Files {
		files = append(files, markOf(file)[:2*wordMarkLength])
	}
	likeness.Words = markSet(words)
	likeness.Kinds = markSet(kinds)
	likeness.Files = markSet(files)
	likeness.Verify = markOf(item.Verify)
	// The subject of an item that is a whole file is a sentence of its text.
	prose := strings.TrimSpace(strings.Replace(item.Text, item.Subject, "", 1) + strings.Join(item.Acceptance, "\n"))
	if prose != "" {
		likeness.Prose = markOf(prose)
	}
	return likeness
}

// overlap compares two sets of marks.
type overlap struct{ shared, smaller, larger int }

func overlapOf(a, b string) overlap {
	first := strings.Fields(a)
	second := strings.Fields(b)
	o := overlap{smaller: min(len(first), len(second)), larger: max(len(first), len(second))}
	for _, mark := range first {
		if slices.Contains(second, mark) {
			o.shared++
		}
	}
	return o
}

// isNested reports whether one set is the other, or the other with more.
func (o overlap) isNested() bool { return o.shared == o.smaller && (o.smaller > 0 || o.larger == 0) }

func (o overlap) isDisjoint() bool { return o.shared == 0 && o.smaller > 0 }

// Is reports whether a later task with this id is the same item, perhaps in other words.
// It asks for evidence, since a finish that passed to another item would make that one complete.
func (t Task) Is(later Task) bool {
	if t.Item != later.Item {
		return false
	}
	if t.Subject == later.Subject || slices.Contains(strings.Fields(later.Likeness.Formerly), t.Subject) {
		return true
	}
	if !t.isComparable(later) {
		return false
	}
	words := overlapOf(t.Likeness.Words, later.Likeness.Words)
	files := overlapOf(t.Likeness.Files, later.Likeness.Files)
	onlyGrew := words.shared > 0 && words.isNested() && 2*words.smaller >= words.larger
	if onlyGrew && !files.isDisjoint() {
		return true
	}
	if !t.differsInSubjectAlone(later) {
		return false
	}
	alike := 2*words.shared > words.smaller || t.isNamedInBoth(later)
	hasMore := files.shared > 0 || t.Likeness.Verify != markOf("")
	return t.Likeness.Prose != "" || alike && hasMore
}

// isNamedInBoth reports whether the id's words are in both subjects, as "login" is in "Add the login form" and "Add the login page".
func (t Task) isNamedInBoth(later Task) bool {
	marks, _ := tellingWords(t.Item)
	id := markSet(marks)
	return overlapOf(id, t.Likeness.Words).shared == len(marks) && overlapOf(id, later.Likeness.Words).shared == len(marks) && len(marks) > 0
}

// SurvivesRewording reports whether a claim or a finish stays with an item whose subject is known to have been edited in place.
func (e ItemEvent) SurvivesRewording(was, now prd.Item) bool {
	earlier := TaskOf(was)
	later := TaskOf(now)
	later.Item = earlier.Item // a line's id changes with its words
	if earlier.Is(later) {
		return true
	}
	if now.OfTool {
		return e.IsClaim() || onlyGrewOrShrank(was, now)
	}
	if overlapOf(earlier.Likeness.Files, later.Likeness.Files).isDisjoint() || !earlier.isComparable(later) {
		return false
	}
	if e.IsClaim() {
		return true
	}
	// With a subject alone, one line that is typed over with the next task looks the same.
	hasMore := len(was.Files) > 0 || was.Verify != "" || earlier.Likeness.Prose != ""
	wasWords, _ := tellingWords(was.Words())
	nowWords, _ := tellingWords(now.Words())
	isAnchored := hasMore && earlier.differsInSubjectAlone(later) || overlapOf(markSet(wasWords), markSet(nowWords)).shared > 0
	return isAnchored && !isSwap(was, now)
}

// onlyGrewOrShrank picks a subject that has gained or lost words at its end, such as a remark.
func onlyGrewOrShrank(was, now prd.Item) bool {
	before := prose.LowerWords(was.Subject)
	after := prose.LowerWords(now.Subject)
	shared := min(len(before), len(after))
	return slices.Equal(before[:shared], after[:shared]) && 2*shared >= len(before)
}

// isSwap picks "Add the signup form" for "Add the login form": the same sentence about another thing.
func isSwap(was, now prd.Item) bool {
	before := prose.LowerWords(was.Words())
	after := prose.LowerWords(now.Words())
	return len(before) > 1 && len(before) == len(after) && before[0] == after[0]
}

// IsStillAtWork is Is for an item that a lane is working on, whose id is hardly given away meanwhile.
func (t Task) IsStillAtWork(later Task) bool {
	if t.Item != later.Item {
		return false
	}
	if t.Files != "" && t.Files == later.Files || t.Is(later) {
		return true
	}
	words := overlapOf(t.Likeness.Words, later.Likeness.Words)
	hasMore := t.Files != "" || t.Likeness.Verify != markOf("")
	isAnchored := hasMore || !words.isDisjoint()
	return t.isComparable(later) && t.differsInSubjectAlone(later) && isAnchored
}

func (t Task) isComparable(later Task) bool {
	return t.Likeness.Verify != "" && t.Likeness.Kinds == later.Likeness.Kinds
}

// differsInSubjectAlone allows for files that a lane has added.
func (t Task) differsInSubjectAlone(later Task) bool {
	was := t.Likeness
	now := later.Likeness
	return was.Verify == now.Verify && was.Prose == now.Prose && overlapOf(was.Files, now.Files).isNested()
}
