package ledger

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/prd"
)

// Task says which item of the plan an event is about. An id can be used again, so it also holds digests of the item.
type Task struct {
	Item    string `json:"item"`
	Subject string `json:"subject_mark"`
	Files   string `json:"files_mark,omitempty"`
}

// TaskOf identifies an item.
func TaskOf(item prd.Item) Task {
	short := func(words []string) string {
		sum := sha256.Sum256([]byte(strings.Join(words, " ")))
		return fmt.Sprintf("%x", sum[:6])
	}
	task := Task{Item: item.ID, Subject: short(strings.Fields(strings.ToLower(item.Subject)))}
	if len(item.Files) > 0 {
		task.Files = short(slices.Sorted(slices.Values(item.Files)))
	}
	return task
}

// Claim gives an item to the event's lane.
type Claim struct {
	Task
	// Commit is where the lane stood.
	Commit gitops.OID `json:"commit,omitempty"`
	// By is the id of the lane that made this one for the item, if any.
	By string `json:"by,omitempty"`
}

// EventType is "claim".
func (Claim) EventType() string { return "claim" }

// Cause says why a claim ended with its item undone.
type Cause string

// The causes.
const (
	GivenUp   Cause = "given-up"
	Lost      Cause = "lost" // another clone published its claim first
	TakenOver Cause = "taken-over"
	Gone      Cause = "gone" // its lane is no more
)

// Release ends a claim, or undoes a finish.
type Release struct {
	Item string `json:"item"`
	// Ends is the id of the claim or the finish, and Holder the name of its lane.
	Ends   string `json:"ends"`
	Holder string `json:"holder"`
	Cause  Cause  `json:"cause"`
	// To names the lane that has the item now, if any.
	To string `json:"to,omitempty"`
}

// EventType is "release".
func (Release) EventType() string { return "release" }

// Finish completes an item, and ends every claim on it.
type Finish struct {
	Task
	// Commit holds the work.
	Commit gitops.OID `json:"commit,omitempty"`
	// NoChange says why the item needed no commit.
	NoChange string `json:"no_change,omitempty"`
}

// EventType is "finish".
func (Finish) EventType() string { return "finish" }

// Replan says what became of an id in the plan.
type Replan struct {
	Task
	// Fresh makes it a new item, which inherits nothing. Otherwise it is the old one in other words.
	Fresh bool `json:"fresh,omitempty"`
}

// EventType is "replan".
func (Replan) EventType() string { return "replan" }

// Hold is a claim or a finish that still stands.
type Hold struct {
	Event
	Task
	Commit   gitops.OID
	By       string
	NoChange string
	// Rewordings holds the later digests of the item's subject.
	Rewordings []string
}

// IsOf reports whether the hold is on this very item, and not on an earlier one with its id.
// While an item is at work, its files identify it too.
func (h Hold) IsOf(task Task) bool {
	return h.Item == task.Item && (h.Subject == task.Subject || slices.Contains(h.Rewordings, task.Subject) ||
		h.Type == Claim{}.EventType() && h.Files != "" && h.Files == task.Files)
}

// Release returns the event that ends the hold.
func (h Hold) Release(cause Cause, to string) Release {
	return Release{Item: h.Item, Ends: h.ID, Holder: h.Lane, Cause: cause, To: to}
}

var holdQueries = []query{queryFor[Claim](""), queryFor[Release](""), queryFor[Finish](""), queryFor[Replan]("")}

// Claims returns the claims that stand, oldest first, one for an item.
func (l *Ledger) Claims() ([]Hold, error) {
	return derive(l, "claims", holdQueries, func() ([]Hold, error) {
		open, _, err := l.holds()
		return firstOfEach(open), err
	})
}

// Finishes returns the finishes that stand, by item id, oldest first.
func (l *Ledger) Finishes() (map[string][]Hold, error) {
	return derive(l, "finishes", holdQueries, func() (map[string][]Hold, error) {
		_, done, err := l.holds()
		return done, err
	})
}

// firstOfEach settles claims that met without a sync to judge them: the earliest wins.
func firstOfEach(claims []Hold) []Hold {
	var first []Hold
	byItem := map[string][]Hold{}
	for _, claim := range claims {
		if !anyOf(byItem[claim.Item], claim.Task) {
			first, byItem[claim.Item] = append(first, claim), append(byItem[claim.Item], claim)
		}
	}
	return first
}

func anyOf(holds []Hold, task Task) bool {
	return slices.ContainsFunc(holds, func(h Hold) bool { return h.IsOf(task) })
}

func (l *Ledger) holds() (open []Hold, done map[string][]Hold, err error) {
	lines, err := l.holdLines()
	open, done = foldHolds(lines)
	return open, done, err
}

func (l *Ledger) holdLines() ([]Line, error) {
	var rows [][]byte
	for _, q := range holdQueries {
		more, err := l.rows(q)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return parseLines(rows), nil
}

// foldHolds works out what stands. A release names what it ends, so clocks that differ cannot revive a claim.
func foldHolds(lines []Line) (open []Hold, done map[string][]Hold) {
	byItem, ended := map[string][]Hold{}, map[string]bool{}
	for _, line := range lines {
		if e, ok := decode[Claim](line); ok {
			byItem[e.Body.Item] = append(byItem[e.Body.Item], Hold{Event: e.Event, Task: e.Body.Task, Commit: e.Body.Commit, By: e.Body.By})
		} else if e, ok := decode[Finish](line); ok {
			byItem[e.Body.Item] = append(byItem[e.Body.Item], Hold{Event: e.Event, Task: e.Body.Task, Commit: e.Body.Commit, NoChange: e.Body.NoChange})
		} else if e, ok := decode[Release](line); ok {
			ended[e.Body.Ends] = true
		} else if e, ok := decode[Replan](line); ok {
			byItem[e.Body.Item] = e.Body.applyTo(byItem[e.Body.Item])
		}
	}
	done = map[string][]Hold{}
	for item, holds := range byItem {
		var claims, undone []Hold
		for _, hold := range holds {
			switch isClaim := hold.Type == (Claim{}).EventType(); {
			case isClaim && !ended[hold.ID]:
				claims = append(claims, hold)
			case isClaim:
			case ended[hold.ID]:
				undone = append(undone, hold)
			default:
				done[item] = append(done[item], hold)
			}
		}
		open = append(open, slices.DeleteFunc(claims, func(claim Hold) bool {
			ends := func(finish Hold) bool { return claim.IsOf(finish.Task) && claim.compare(finish.Event) < 0 }
			return anyOf(done[item], claim.Task) || slices.ContainsFunc(done[item], ends) || slices.ContainsFunc(undone, ends)
		})...)
	}
	slices.SortFunc(open, func(a, b Hold) int { return a.compare(b.Event) })
	return open, done
}

func (r Replan) applyTo(holds []Hold) []Hold {
	if r.Fresh {
		return nil
	}
	for i := range holds {
		holds[i].Rewordings = append(holds[i].Rewordings, r.Subject)
	}
	return holds
}
