package ledger

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/laneid"
	"gitgm/gitops/remotes"
)

const (
	// sightings is the index's own type for what events say of their lanes, kept by the lane's name.
	sightings = "\x00sightings"
	// baseID is the lane id of the base branch's waivers, which hold in every clone.
	baseID = "base"
	// beginsWithin is how long after its event a lane with no commit may make its first, and be known by name alone.
	beginsWithin = 14 * 24 * time.Hour
)

// Seen says that a lane has a new name or first commit, when no other event does.
type Seen struct{}

// EventType is "lane".
func (Seen) EventType() string { return "lane" }

type sighting struct{ lane, id, mark string }

func sightingOf(event Event) sighting { return sighting{event.Lane, event.LaneID, event.Mark} }

// mark names a commit by what a rebase keeps of it.
func mark(commit gitops.Commit) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", commit.Authored.Unix(), commit.Subject))
	return fmt.Sprintf("%x", sum[:6])
}

func firstMark(lane *gitops.Lane) string {
	if len(lane.Commits) == 0 {
		return ""
	}
	return mark(lane.Commits[len(lane.Commits)-1])
}

// sightingsOf returns one event for each lane and mark that has gone by a name, oldest first.
func (l *Ledger) sightingsOf(name string) ([]Event, error) {
	q := query{sightings, name}
	return derive(l, sightings+name, q, func() ([]Event, error) {
		rows, err := l.rows(q)
		var events []Event
		known := map[sighting]bool{}
		for _, line := range parseLines(rows) {
			if seen := sightingOf(line.Event); line.Lane == name && line.LaneID != baseID && !known[seen] {
				known[seen] = true
				events = append(events, line.Event)
			}
		}
		return events, err
	})
}

// LaneID returns the id under which a lane's events are recorded, or "" if it has none.
//
// A lane that has written in this clone carries its id. Any other, such as a
// remote branch or a pull request, must have both the name and a commit that events of the id show.
func (l *Ledger) LaneID(lane *gitops.Lane) (string, error) {
	if lane.ID != "" || !isBranchWithWork(lane) {
		return lane.ID, nil
	}
	events, err := l.sightingsOf(lane.Branch)
	if len(events) == 0 {
		return "", err
	}
	if shared, errRefs := remotes.IsShared(l.repo, lane); !shared {
		return "", errors.Join(err, errRefs)
	}
	marks := map[string]bool{}
	marked := map[string]bool{}
	for _, commit := range lane.Commits {
		marks[mark(commit)] = true
	}
	for _, event := range slices.Backward(events) {
		if marks[event.Mark] {
			return event.LaneID, nil
		}
		marked[event.LaneID] = marked[event.LaneID] || event.Mark != ""
	}
	// A lane that was claimed and synced before its first commit has shown only its name.
	began := lane.Commits[len(lane.Commits)-1].Authored
	for _, event := range slices.Backward(events) {
		if wait := began.Sub(event.Time.Truncate(time.Second)); wait >= 0 {
			if marked[event.LaneID] || wait > beginsWithin || laneid.IsOwn(l.repo, event.LaneID) {
				break
			}
			return event.LaneID, nil
		}
	}
	return "", nil
}

// Announce records a lane's present name and first commit, unless an event shows them already.
func (l *Ledger) Announce(lane *gitops.Lane) error {
	if lane.ID == "" || !isBranchWithWork(lane) {
		return nil
	}
	events, err := l.sightingsOf(lane.Name)
	now := sighting{lane.Name, lane.ID, firstMark(lane)}
	if err == nil && !slices.ContainsFunc(events, func(event Event) bool { return sightingOf(event) == now }) {
		_, err = l.Append(lane, Seen{})
	}
	return err
}

// WasIn reports whether a lane still has the commit that was its first at the time of the event, perhaps rebased.
func (e Event) WasIn(lane *gitops.Lane) bool {
	return e.Mark != "" && slices.ContainsFunc(lane.Commits, func(commit gitops.Commit) bool { return mark(commit) == e.Mark })
}

// Identify sets the ID of a lane of this clone for good: the one that its events have, or else a new one.
func (l *Ledger) Identify(lane *gitops.Lane) error {
	known, err := l.LaneID(lane)
	if err != nil {
		return err
	}
	return laneid.Assign(l.repo, lane, known)
}

// isBranchWithWork picks the lanes that another clone can know by a name and a commit.
func isBranchWithWork(lane *gitops.Lane) bool {
	return lane.Branch != "" && !lane.OnBase() && len(lane.Commits) > 0
}
