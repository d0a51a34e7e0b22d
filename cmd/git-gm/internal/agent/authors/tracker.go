// Package authors records which agent changed which file and made which commit, where agents and people share a worktree.
package authors

import (
	"context"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gitops"
)

// Tracker keeps the record of one agent's changes, during one of its events.
type Tracker struct {
	ctx   context.Context
	event *client.Event
	// place is where the agent stands.
	place   gitops.Location
	journal journal.Journal
	session *session.Session
}

// NewTracker returns the tracker of a session's agent, which stands at a place.
func NewTracker(ctx context.Context, event *client.Event, place gitops.Location, agent *session.Session) *Tracker {
	return &Tracker{ctx: ctx, event: event, place: place, journal: journal.At(place.StateDir()), session: agent}
}
