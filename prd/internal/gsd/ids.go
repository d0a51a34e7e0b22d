package gsd

import (
	"cmp"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/label"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

const codePattern = `[A-Za-z]\w*(?:-[A-Z]+)*`

var (
	// phaseFolder takes CK-01-02-setup and CK.01-02-setup apart: a project's code, a number, and perhaps a second.
	phaseFolder = lazy.Pattern(`^(?:(` + codePattern + `)[-.])?(\d[^-]*)(?:-(\d\d[A-Z]?(?:\.\d+)*))?(?:-(.*))?$`)
	// quickFolder takes 260612-70t-fix-login apart, and the older 007-fix-login.
	quickFolder = lazy.Pattern(`^(\d{6}-[0-9a-z]{3}|\d{1,3})(?:-(.*))?$`)
	// paddedNumber is how GSD writes a plan's number, unlike the 2fa or the 404 that a slug may start with.
	paddedNumber = lazy.Pattern(`^\d\d[a-z]?$`)
	projectCode  = lazy.Pattern(`^` + codePattern + `[-.]\d`)
)

// numbering is what a folder's name says of the plans in it.
type numbering struct {
	place
	code string
	// number is the 02.1 of a phase, the 01-02 of one that is numbered within its milestone, or the 260612-70t of a quick task.
	number string
	title  string
}

// numberingOf goes by the stems of a folder's plans too, since 08-24-hour-clock may be phase 8.
func numberingOf(p place, stems []string) numbering {
	if p.isQuick() {
		if parts := quickFolder().FindStringSubmatch(p.name); parts != nil {
			return numbering{place: p, number: parts[1], title: parts[2]}
		}
		return numbering{place: p, number: p.name}
	}
	parts := phaseFolder().FindStringSubmatch(p.name)
	if parts == nil {
		number, title, _ := strings.Cut(p.name, "-")
		return numbering{place: p, number: number, title: title}
	}
	n := numbering{place: p, code: parts[1], number: parts[2], title: parts[4]}
	second := parts[3]
	if second == "" {
		return n
	}
	for _, stem := range stems {
		_, rest := n.cutCode(stem)
		numbers := label.Unpadded(rest) + "-"
		isOfFirst := strings.HasPrefix(numbers, label.Unpadded(n.number)+"-") && strings.Contains(rest, "-")
		if isOfFirst && !strings.HasPrefix(numbers, label.Unpadded(n.number+"-"+second)+"-") {
			n.title = strings.TrimSuffix(second+"-"+n.title, "-")
			return n
		}
	}
	n.number += "-" + second
	return n
}

// numberingOfItem is that of the folder which an item was read from.
func numberingOfItem(item prd.Item) numbering {
	at, inside := locate(item.Source)
	stem, _ := stemOf(inside, planWord)
	n := numberingOf(at, []string{stem})
	if !at.isQuick() {
		n.number = strings.TrimPrefix(at.stream.local(item.Phase), n.code+"-") // the folder's other plans may have told more
	}
	return n
}

// phase is the folder's name in its stream.
func (n numbering) phase() string {
	if n.isQuick() {
		return quickDir + "-" + n.number
	}
	return n.number
}

// codedPhase tells CK-02 from UI-02.
func (n numbering) codedPhase() string { return strings.TrimPrefix(n.code+"-"+n.phase(), "-") }

// rank orders the folders of one kind. Those with no number go first, by their names.
func (n numbering) rank() string {
	if !isNumber(n.number) {
		return ""
	}
	return n.number
}

// words is the title as prose.
func (n numbering) words() string { return cmp.Or(strings.ReplaceAll(n.title, "-", " "), n.number) }

// subject is that of a plan which says nothing of itself. Claims know a plan by it, so it must not change.
func (n numbering) subject() string {
	_, title, _ := strings.Cut(n.name, "-")
	if n.isQuick() || title == "" {
		return n.words()
	}
	return strings.ReplaceAll(title, "-", " ")
}

// cutCode parts CK-02-01 into "CK-" and 02-01. It leaves gap-01 whole.
func (n numbering) cutCode(stem string) (code, rest string) {
	end := len(projectCode().FindString(stem)) - 1
	if end < 0 {
		return "", stem
	}
	isOfPhase := strings.HasPrefix(label.Unpadded(stem[end:]), label.Unpadded(n.number)+"-")
	if !isOfPhase && !strings.EqualFold(stem[:end-1], n.code) {
		return "", stem
	}
	return stem[:end], stem[end:]
}

// idOf takes the phase and the plan's number from the path of a plan or a summary, and from its stem.
func (n numbering) idOf(inside, stem string) string {
	if n.isQuick() {
		return n.quickID(stem)
	}
	code, rest := n.cutCode(stem)
	words := strings.Split(rest, "-")
	// The 01 of 01-auth in the first phase is the phase's number, unless the nested folder or a milestone says otherwise.
	mayBePhase := len(words) > 1 && label.Unpadded(words[0]) == label.Unpadded(n.number) && !strings.Contains(inside, "/")
	switch {
	case stem == "":
		return n.number
	case !isNumber(words[0]):
		return stem
	case len(words) > 2 && isNumber(words[1]) && n.hasThirdNumber(words):
		return code + strings.Join(words[:3], "-")
	case len(words) > 1 && isNumber(words[1]):
		return code + strings.Join(words[:2], "-")
	case code != "" || mayBePhase:
		return stem
	}
	return n.number + "-" + words[0]
}

// hasThirdNumber picks 13-02a-01, and 01-02-03-auth in the phase 01-02, but not 03-01-24-hour-clock.
func (n numbering) hasThirdNumber(words []string) bool {
	isOfPhase := label.Unpadded(words[0]+"-"+words[1]) == label.Unpadded(n.number)
	return paddedNumber().MatchString(words[2]) && (len(words) == 3 || isOfPhase)
}

// quickID is the task's own id, with a plan's number if it has one.
func (n numbering) quickID(stem string) string {
	rest, hasNumber := strings.CutPrefix(label.Unpadded(stem)+"-", label.Unpadded(n.number)+"-")
	words := strings.Split(stem, "-")
	if hasNumber {
		words = words[len(words)-strings.Count(rest, "-"):]
	}
	if len(words) > 0 && paddedNumber().MatchString(words[0]) {
		return n.phase() + "-" + words[0]
	}
	return n.phase()
}

// key is the same for the spellings of an id, with the project's code or without.
func (n numbering) key(id string) string {
	_, rest := n.cutCode(id)
	return label.Unpadded(rest)
}

// commitScopes are the names that GSD's commits give a plan with this id in its stream: feat(02-01), fix(260612-70t).
func (n numbering) commitScopes(id string) []string {
	_, bare := n.cutCode(strings.TrimPrefix(id, quickDir+"-"))
	return prose.Unique([]string{id, bare, strings.TrimPrefix(n.code+"-"+bare, "-")})
}

// icebox is the number of the phases that hold ideas.
const icebox = "999"

// major is the 2 of 02.1 and of 02-03.
func (n numbering) major() string {
	if n.isQuick() {
		return ""
	}
	major, _, _ := strings.Cut(strings.ReplaceAll(label.Unpadded(n.number), "-", "."), ".")
	return major
}

// isBacklog picks the phases that GSD keeps out of its sequence: 0.x for drafts, and 999.x for ideas.
func (n numbering) isBacklog() bool { return n.major() == "0" || n.major() == icebox }

// isInSequence reports whether the folder waits for the phase before it.
func (n numbering) isInSequence() bool { return !n.isQuick() && n.major() != icebox }

// distinguish gives a longer id to each plan whose own is taken, so that a later plan never renames an earlier one.
// Two folders with one phase's number keep theirs, and are reported: GSD cannot tell them apart either.
func distinguish(folders []*folder) {
	owners := map[string]*folder{}
	for _, f := range folders {
		for _, p := range f.plans {
			owner, isTaken := owners[p.ID]
			switch {
			case owner == f && strings.HasPrefix(p.stem, p.ID+"-"):
				p.ID = p.stem
			case isTaken && f.isQuick() && owner != f:
				p.ID = quickDir + "-" + f.name + strings.TrimPrefix(p.ID, f.phase())
			case isTaken && (owner == f || owner.codedPhase() != f.codedPhase()):
				p.ID = strings.TrimSuffix(f.name+"-"+p.stem, "-")
			}
			owners[p.ID] = f
		}
	}
}
