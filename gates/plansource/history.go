package plansource

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/once"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// These bound the look into a plan's history, which a hook may have to make.
const (
	maxVersions        = 100
	maxItemsInVersions = 10_000
)

// past is a copy of the plan with its earlier versions. It tells an item that was edited by hand
// from another that took its place, which the copy alone cannot.
type past struct {
	source  *Source
	written *prd.Plan
	// head is the commit that the copy is in, or was made from.
	head gitops.OID
}

// versions yields the plan as it was, newest first, and ends at one that cannot be read.
func (p past) versions(yield func(*prd.Plan) bool) {
	commits, _ := once.Get(&p.source.read, versionsKey{p.head}, func() ([]gitops.OID, error) {
		return p.source.repo.CommitsChanging(p.head, maxVersions, formats.ListFiles(p.source.name)...) // with no history, nothing is proved
	})
	items := 0
	for _, commit := range commits {
		version, err := p.source.writtenAt(commit)
		if err != nil || !yield(version) {
			return
		}
		items += len(version.Items)
		if items > maxItemsInVersions {
			return
		}
	}
}

// remembered keeps what the history says for as long as the plan stays as it is.
func remembered[T any](p past, question []string, ask func() T) T {
	var answer T
	content, err := p.source.contentOf(p.head)
	if err != nil || content == "" {
		return answer
	}
	key := append(question, content, p.source.repo.ShallowEdges())
	for _, item := range p.written.Items {
		key = append(key, item.ID, item.Subject, item.Verify, item.Text, strings.Join(slices.Concat(item.Files, item.Acceptance), "\n"))
	}
	entry := p.source.repo.Store.Cache("plan-history", key...)
	if !entry.Load(&answer) {
		answer = ask()
		entry.Store(answer)
	}
	return answer
}

// rewording is the subject under which an item was claimed or finished, before it was edited in place.
type rewording struct {
	Subject string
	// IsSameWork is false if the new subject may as well name other work.
	IsSameWork bool
}

// withFormerSubjects lets claims and finishes survive a subject that was changed by hand, and reports a finish that does not.
func (p past) withFormerSubjects(onLines []ledger.ItemEvent) *prd.Plan {
	plan := p.written
	for _, stray := range p.strays(onLines) {
		item, _ := plan.Item(stray.item.ID)
		former := remembered(p, []string{"subject", item.ID, stray.event.ID}, func() rewording { return p.rewordingOf(stray) })
		switch {
		case former.IsSameWork:
			item.Formerly = append(slices.Clone(item.Formerly), former.Subject)
			plan = plan.Replacing(item)
		case former.Subject != "" && !stray.event.IsClaim() && !item.Done():
			plan = plan.Reporting(prd.Problem{
				Kind: prd.Reopened, File: item.Source, Line: item.Line, Item: item.ID, Formerly: former.Subject,
				Cause: fmt.Sprintf("%s was finished as %.80q, and is open again because its subject may now name other work", item.ID, former.Subject),
			})
		}
	}
	return plan
}

// stray is a claim or a finish that has an item's stable name, and is not known to be that item's.
type stray struct {
	event ledger.ItemEvent
	item  prd.Item
}

func (p past) strays(onLines []ledger.ItemEvent) []stray {
	var ids []string
	for _, item := range p.written.Items {
		if isTraceable(item) && !isUnnamed(item) {
			ids = append(ids, item.ID)
		}
	}
	return append(p.straysOnIDs(ids), p.straysOnLines(onLines)...)
}

// isTraceable leaves out the items that are whole files, which are known by their bodies.
// An agent that ticks another tool's task often adds a remark, and must still be able to finish it.
func isTraceable(item prd.Item) bool { return item.OfTool || !item.Done() && !item.WholeFile }

func (p past) straysOnIDs(ids []string) []stray {
	if len(ids) == 0 {
		return nil
	}
	// The ledger gate reports a failure.
	claims, _ := p.source.ledger.Claims()
	finishes, _ := p.source.ledger.Finishes(ids...)
	claimsOn := map[string][]ledger.ItemEvent{}
	for _, claim := range claims {
		claimsOn[claim.Item] = append(claimsOn[claim.Item], claim)
	}
	var strays []stray
	for _, id := range ids {
		events := slices.Concat(ledger.ItemEvents(finishes[id]), claimsOn[id])
		item, _ := p.written.Item(id)
		if len(events) > 0 && !ledger.AnyOf(events, ledger.TaskOf(item)) {
			strays = append(strays, stray{events[len(events)-1], item})
		}
	}
	return strays
}

func (p past) straysOnLines(events []ledger.ItemEvent) []stray {
	// An id that is made from a line's words starts with the line's label.
	events = slices.DeleteFunc(slices.Clone(events), func(event ledger.ItemEvent) bool {
		_, isWritten := p.written.Item(event.Item)
		return isWritten
	})
	if len(events) == 0 {
		return nil
	}
	var strays []stray
	for stableName, item := range byStableName(p.written) {
		if !isUnnamed(item) || !isTraceable(item) {
			continue
		}
		for _, event := range slices.Backward(events) {
			if strings.HasPrefix(event.Item, stableName+"-") && !event.HasSubject(item.Subject) {
				strays = append(strays, stray{event, item})
				break
			}
		}
	}
	slices.SortFunc(strays, func(a, b stray) int { return a.item.Line - b.item.Line })
	return strays
}

// rewordingOf follows an item back to the subject that a claim or a finish has. It finds none if the item took that one's place.
func (p past) rewordingOf(s stray) rewording {
	stableName := s.item.StableName()
	newer := byStableName(p.written)
	if _, isUnique := newer[stableName]; !isUnique {
		return rewording{}
	}
	since := []prd.Item{s.item}
	for _, subject := range s.item.Formerly {
		since = append(since, prd.Change{Subject: &subject}.Apply(s.item))
	}
	for version := range p.versions {
		older := byStableName(version)
		was, has := older[stableName]
		if !has || !isEditedInPlace(stableName, older, newer) {
			break
		}
		if s.event.HasSubject(was.Subject) {
			isOtherWork := func(later prd.Item) bool { return !s.event.SurvivesRewording(was, later) }
			return rewording{Subject: was.Subject, IsSameWork: !slices.ContainsFunc(since, isOtherWork)}
		}
		if was.Subject != since[len(since)-1].Subject {
			since = append(since, was)
		}
		newer = older
	}
	return rewording{}
}

// byStableName leaves out a stable name that several items have.
func byStableName(plan *prd.Plan) map[string]prd.Item {
	items := map[string]prd.Item{}
	repeated := []string{""}
	for _, item := range plan.Items {
		stableName := item.StableName()
		if _, has := items[stableName]; has && stableName != "" {
			repeated = append(repeated, stableName)
		}
		items[stableName] = item
	}
	for _, stableName := range repeated {
		delete(items, stableName)
	}
	return items
}

// isEditedInPlace is false where one version numbers the items anew, or is a new plan with the old numbers.
func isEditedInPlace(stableName string, older, newer map[string]prd.Item) bool {
	was := older[stableName]
	now := newer[stableName]
	if was.Subject == now.Subject {
		return true
	}
	kept := 0
	for other, item := range older {
		if newer[other].Subject == item.Subject {
			kept++
		}
	}
	isOnlyItem := len(older) == 1 && len(was.Files) > 0
	if !isOnlyItem && 2*kept < len(older) {
		return false
	}
	return !isElsewhere(was, stableName, newer) && !isElsewhere(now, stableName, older)
}

// isElsewhere reports whether a version has an item's words under another stable name.
func isElsewhere(item prd.Item, stableName string, version map[string]prd.Item) bool {
	words := item.Words()
	for other, candidate := range version {
		if other != stableName && candidate.Words() == words {
			return true
		}
	}
	return false
}

// hadTwin reports whether a line, since it was claimed or finished, has stood beside another with its words.
func (p past) hadTwin(event ledger.ItemEvent) bool {
	return remembered(p, []string{"twin", event.ID}, func() bool {
		for version := range p.versions {
			at := slices.IndexFunc(version.Items, func(item prd.Item) bool { return event.HasSubject(item.Subject) })
			if at < 0 {
				break
			}
			line := version.Items[at]
			if line.Place.Likes > 1 || !hasMoved(event.Task, ledger.TaskOf(line)) {
				return line.Place.Likes > 1
			}
		}
		return false
	})
}

// isTwinOf reports whether the one line that has an event's words is not the event's own, but a twin that outlived it.
func (p past) isTwinOf(event ledger.ItemEvent, line ledger.Task) bool {
	return event.Likeness.Place.Likes == 1 && hasMoved(event.Task, line) && p.hadTwin(event)
}
