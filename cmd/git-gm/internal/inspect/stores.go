package inspect

import (
	"errors"
	"fmt"
	"time"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/memory"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/search"
	"gitgm/gates/step"
)

// Memory is the size and freshness of project memory.
type Memory struct {
	Memories int     `json:"memories"`
	Kinds    []Count `json:"kinds"`
	// Waiting counts the texts that were accepted and are not in the ledger yet.
	Waiting int       `json:"waiting"`
	Fresh   bool      `json:"fresh"`
	Updated time.Time `json:"updated,omitzero"`
	Error   string    `json:"error"`
}

func readMemory(project *gates.Project) (State, error) {
	waiting, errWaiting := project.Memory().Waiting()
	all, errAll := project.Memory().All()
	state := Memory{
		Memories: len(all), Kinds: countBy(all, func(m memory.Memory) string { return m.Kind }),
		Waiting: waiting, Error: errorText(errors.Join(errWaiting, errAll)),
	}
	state.Fresh = waiting == 0 && state.Error == ""
	if len(all) > 0 {
		state.Updated = all[len(all)-1].Time
	}
	return state, nil
}

// Text is a row for each fact.
func (m Memory) Text(opts report.Options) string {
	waiting := fmt.Sprint(m.Waiting)
	if m.Waiting > 0 {
		waiting += fmt.Sprintf("; to write them now: %s", step.GM("remember", "--flush"))
	}
	return factTable(opts, m.Error, [][]string{{"memories", countsText(m.Memories, m.Kinds)}, {"waiting", waiting}, {"updated", when(m.Updated)}})
}

func factTable(opts report.Options, failure string, rows [][]string) string {
	if failure != "" {
		rows = append(rows, []string{"error", failure})
	}
	return opts.Table(rows)
}

// Ledger is the size of the ledger, and how it stands to its remote.
type Ledger struct {
	Events  int       `json:"events"`
	Types   []Count   `json:"types"`
	Claims  int       `json:"claims"`
	Updated time.Time `json:"updated,omitzero"`
	// Remote is the one that a sync would use. Synced is set once there has been one.
	Remote   string `json:"remote"`
	Synced   bool   `json:"synced"`
	Unsynced int    `json:"unsynced"`
	Error    string `json:"error"`
}

func readLedger(project *gates.Project) (State, error) {
	var state Ledger
	events, err := project.Ledger().Lines()
	if err != nil {
		return Ledger{Error: fmt.Sprintf("%v; to mend it: %s", err, step.GM("sync", "--repair"))}, nil //nolint:nilerr // the damage is the state
	}
	state.Events = len(events)
	state.Types = countBy(events, func(event ledger.Line) string { return event.Type })
	if len(events) > 0 {
		state.Updated = events[len(events)-1].Time
	}
	claims, errClaims := project.Ledger().Claims()
	var errSync error
	if remote, noRemote := ledgersync.Remote(project, ""); noRemote == nil {
		state.Remote = project.Ledger().Scrubbed(remote)
		state.Unsynced, state.Synced, errSync = project.Ledger().Unsynced(remote)
		if !state.Synced {
			state.Unsynced = state.Events
		}
	}
	state.Claims = len(claims)
	state.Error = errorText(errors.Join(errClaims, errSync))
	return state, nil
}

// Text is a row for each fact.
func (l Ledger) Text(opts report.Options) string {
	sync := "no remote"
	if l.Synced {
		sync = l.Remote + " lacks " + phrase.Count(l.Unsynced, "event")
	} else if l.Remote != "" {
		sync = "never with " + l.Remote
	}
	return factTable(opts, l.Error, [][]string{
		{"events", countsText(l.Events, l.Types)}, {"claims", fmt.Sprint(l.Claims)}, {"updated", when(l.Updated)}, {"sync", sync},
	})
}

// Index is the size and freshness of the index of functions.
type Index struct{ search.IndexState }

func readIndex(project *gates.Project) (State, error) {
	state, err := search.InspectIndex(project)
	return Index{state}, err
}

// Text is a row for each fact.
func (x Index) Text(opts report.Options) string {
	fresh := "yes"
	commit := "-"
	if !x.Fresh {
		fresh = "no: the next search indexes the base"
	}
	if x.Commit != "" {
		commit = fmt.Sprintf("%s, %s from the base", x.Commit.Short(), phrase.Count(x.Behind, "file"))
	}
	return opts.Table([][]string{
		{"fresh", fresh},
		{"commit", commit},
		{"functions", fmt.Sprintf("%d in %s", x.Functions, phrase.Count(x.Blobs, "file"))},
		{"size", fmt.Sprintf("%d kB in %s", (x.Bytes+999)/1000, phrase.Count(x.Segments, "segment"))},
		{"updated", when(x.Updated)},
		{"version", x.Version},
	})
}
