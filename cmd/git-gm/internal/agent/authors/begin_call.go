package authors

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/uncommitted"
)

const (
	// marksKept is how many of a reflog's entries it takes to find the place again, and maxMoves how far back to search.
	marksKept = 3
	maxMoves  = 1000
	// These bound the uncommitted files whose content is compared, and not only their time.
	maxDigests    = 200
	maxDigestSize = 1 << 20
	// sideBySide is how many worktrees are read at once.
	sideBySide = 4
)

// before is the repository as it was when an agent's command began. What differs afterwards, within its reach, is its work.
type before struct {
	// Known lists every worktree, and States holds those within reach.
	Known  []string                 `json:"known"`
	States map[string]worktreeState `json:"states"`
	// Branches holds the marks of the branches that the command names.
	Branches map[string][]string `json:"branches"`
	Stashes  []gitops.OID        `json:"stashes"`
}

func beforeRecord(key string) string { return journal.AgentRecord(key, "before") }

// worktreeState is a worktree's uncommitted files, and the end of its HEAD's reflog.
type worktreeState struct {
	Head  gitops.OID           `json:"head"`
	Files map[string]fileState `json:"files"`
	Marks []string             `json:"marks"`
}

// reading is one reading of the worktrees within a command's reach. It reads no lanes.
type reading struct {
	project   *gates.Project
	worktrees []gitops.Worktree
	stashes   []reflog.StashEntry
	before
}

func (t *Tracker) openReading() (*reading, error) {
	project, err := gates.Open(t.ctx, gates.Options{Dir: t.place.Root})
	if err != nil {
		return nil, err
	}
	worktrees, err := project.Repo().Worktrees()
	if err != nil {
		project.Close()
		return nil, err
	}
	return &reading{project: project, worktrees: worktrees}, nil
}

func (s *reading) read(call reach.Call) {
	s.States = map[string]worktreeState{}
	s.Branches = map[string][]string{}
	var reads errgroup.Group
	var writing sync.Mutex
	reads.SetLimit(sideBySide)
	reads.Go(func() error { s.readRefs(call); return nil })
	for _, w := range s.worktrees {
		s.Known = append(s.Known, w.Path)
		if _, reached := call.Places[w.Path]; !reached {
			continue
		}
		reads.Go(func() error {
			state, err := s.stateOf(w)
			writing.Lock()
			defer writing.Unlock()
			if err == nil {
				s.States[w.Path] = state
			}
			return err
		})
	}
	// One damaged worktree must not hide the work in the others. The gates report it.
	_ = reads.Wait()
}

func (s *reading) readRefs(call reach.Call) {
	repo := s.project.Repo()
	s.stashes = reflog.AllStashes(repo)
	for _, stash := range s.stashes {
		s.Stashes = append(s.Stashes, stash.ID)
	}
	// A worktree that one command adds and removes leaves only its branch.
	if !reach.Mentions(call.Command, "worktree") {
		return
	}
	words := reach.Words(call.Command)
	refs, _ := repo.Refs() // the gates report a failure
	for _, ref := range refs {
		if branch, isLocal := strings.CutPrefix(ref.Name, "refs/heads/"); isLocal && slices.Contains(words, branch) {
			s.Branches[branch] = marksOf(reflog.Moves(repo, gitops.Worktree{}, ref.Name, marksKept))
		}
	}
}

func (s *reading) stateOf(w gitops.Worktree) (worktreeState, error) {
	repo := s.project.Repo()
	state := worktreeState{Head: w.Head, Files: map[string]fileState{}, Marks: marksOf(reflog.Moves(repo, w, "HEAD", marksKept))}
	if w.Head != "" && !w.IsCheckedOut() {
		return state, nil // git would list every file as deleted
	}
	changes, err := uncommitted.Status(repo, w)
	for i, path := range gitops.UncommittedPaths(saving.WithoutToolOutput(s.project.Repo(), w, changes)) {
		var file fileState
		file.Stamp, _ = stamp(w.Path, path)
		if i < maxDigests {
			file.Digest = digest(filepath.Join(w.Path, path))
		}
		state.Files[path] = file
	}
	return state, err
}

func marksOf(moves []reflog.Move) []string {
	var marks []string
	for _, move := range moves {
		marks = append(marks, move.Mark)
	}
	return marks
}

// movesSince lists a reflog's entries after some marks, newest first. With no marks the reflog is new.
func movesSince(repo *gitops.Repo, w gitops.Worktree, ref string, marks []string) []reflog.Move {
	moves := reflog.Moves(repo, w, ref, maxMoves)
	if len(marks) == 0 {
		return moves
	}
	all := marksOf(moves)
	for i := range moves {
		if slices.Equal(all[i:min(len(all), i+len(marks))], marks) {
			return moves[:i]
		}
	}
	// The reflog was pruned meanwhile, and its older entries are not the command's.
	return moves[:max(0, slices.Index(all, marks[0]))]
}

// BeginCall notes what a command is about to change.
func (t *Tracker) BeginCall() error {
	s, err := t.openReading()
	if err != nil {
		return err
	}
	defer s.project.Close()
	call := reach.NewCall(t.event, t.place, s.worktrees, nil)
	s.read(call)
	// A call that has not ended runs beside this one, or was interrupted. What it has changed so far must still show.
	unfinished := t.session.Background
	if t.session.Running.IsRecent() {
		unfinished = reach.Join(unfinished, t.session.Running.Places)
		call.Places = reach.Join(call.Places, t.session.Running.Places)
	}
	err = journal.Update(t.journal, beforeRecord(t.session.Key), func(b *before) {
		for root, state := range b.States {
			if _, open := unfinished[root]; open {
				s.States[root] = state
			}
		}
		if t.session.Running.IsRecent() {
			s.Known = b.Known
			s.Stashes = b.Stashes
		}
		*b = s.before
	})
	if err != nil {
		return err
	}
	return t.session.Update(func(s *session.State) {
		s.Running = call
		if call.Checkpoints {
			s.CheckpointBegan = call.Since
		}
	})
}
