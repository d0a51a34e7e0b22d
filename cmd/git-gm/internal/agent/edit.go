package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
)

// editGates are those whose findings are cheapest to heed before the code is written.
var editGates = []string{"overlap", "scope", "scan", "duplicate"}

const (
	concernRule = "duplicate/concern"
	maxEdited   = 16 << 20
)

// batch is a tool's edits in one worktree, with paths from its root.
type batch struct {
	root  string
	edits []client.Edit
}

// batches sorts the tool's edits by worktree, and drops those outside the repository.
func (h *hook) batches() []batch {
	locate := func(path string) (gitops.Location, bool) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(h.event.Dir, path)
		}
		at, ok := gitops.Locate(path)
		return at, ok && at.CommonDir == h.place.CommonDir && at.Path != "" && !strings.HasPrefix(at.Path+"/", ".git/")
	}
	var batches []batch
	for _, edit := range h.event.Tool.Edits {
		at, ok := locate(edit.Path)
		if !ok {
			continue
		}
		from, ok := locate(cmp.Or(edit.From, edit.Path))
		if edit.Path, edit.From = at.Path, from.Path; !ok || from.Root != at.Root {
			edit.From = at.Path
		}
		if !slices.ContainsFunc(batches, func(b batch) bool { return b.root == at.Root }) {
			batches = append(batches, batch{root: at.Root})
		}
		b := &batches[slices.IndexFunc(batches, func(b batch) bool { return b.root == at.Root })]
		b.edits = append(b.edits, edit)
	}
	return batches
}

// contents returns each file as the batch would leave it.
func (b batch) contents() map[string][]byte {
	contents := map[string][]byte{}
	for _, edit := range b.edits {
		old, edited := contents[edit.From]
		if !edited {
			var ok bool
			if old, ok = readEdited(filepath.Join(b.root, edit.From)); !ok {
				continue
			}
		}
		content, fits := edit.Apply(string(old))
		if !fits {
			// What it will write is unknown, but the rules about whose file this is still hold.
			content = append(slices.Clone(old), '\n')
		}
		contents[edit.Path] = content
	}
	return contents
}

func readEdited(file string) ([]byte, bool) {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxEdited {
		return nil, errors.Is(err, fs.ErrNotExist)
	}
	content, err := os.ReadFile(file)
	return content, err == nil
}

func (h *hook) beforeEdits() (client.Reply, error) {
	var context string
	batches := h.batches()
	for _, b := range batches {
		reply, err := h.judgeBatch(b)
		if err != nil || reply.Refusal != "" {
			return reply, err
		}
		context += reply.Context
	}
	for _, b := range batches {
		if err := h.intend(b); err != nil {
			return client.Reply{}, err
		}
	}
	return client.Reply{Context: context}, nil
}

// intend notes which files the agent is about to write.
func (h *hook) intend(b batch) error {
	if b.root != h.place.Root && !slices.Contains(h.session.Elsewhere, b.root) {
		if err := h.remember(func(s *session) { s.Elsewhere = append(s.Elsewhere, b.root) }); err != nil {
			return err
		}
	}
	_, lane, err := h.open(b.root, nil)
	if err != nil {
		return err
	}
	return h.updateTraces(b.root, func(t *traces) {
		t.settle(b.root, gitops.PendingPaths(lane.Uncommitted))
		for _, edit := range b.edits {
			before, _ := stamp(b.root, edit.Path)
			t.add(touch{Agent: h.key, Path: edit.Path, Before: before})
		}
	})
}

func (h *hook) judgeBatch(b batch) (client.Reply, error) {
	contents := b.contents()
	paths := slices.AppendSeq([]string{}, maps.Keys(contents))
	project, lane, err := h.open(b.root, paths)
	if err != nil {
		return client.Reply{}, err
	}
	reply, err := h.judgeEdit(project, lane, contents)
	if err != nil || reply == (client.Reply{}) {
		return reply, err
	}
	// An ignored file is no part of a lane. Git is asked only now, as most edits raise nothing.
	ignored, err := project.Repo().Ignored(paths)
	if err != nil || len(ignored) == 0 {
		return reply, err
	}
	maps.DeleteFunc(contents, func(path string, _ []byte) bool { return slices.Contains(ignored, path) })
	return h.judgeEdit(project, lane, contents)
}

func (h *hook) judgeEdit(project *gates.Project, lane *gitops.Lane, contents map[string][]byte) (client.Reply, error) {
	paths := slices.Collect(maps.Keys(contents))
	if hold, err := workflow.EditHold(project, paths); hold != "" || err != nil {
		return client.Reply{Refusal: "git gm refused this edit: " + h.runnable(hold)}, err
	}
	result, err := project.Check(gates.CheckOptions{Edits: contents, Gates: editGates, Agent: gates.Agent{Neighbours: h.neighbours(lane, paths)}})
	if err != nil {
		return client.Reply{}, err
	}
	news, err := h.untold(result.Findings)
	if err != nil {
		return client.Reply{}, err
	}
	nearest, err := h.nearest(project, contents, result.Findings)
	if err != nil {
		return client.Reply{}, err
	}
	if len(refusing(result.Findings)) > 0 {
		return h.refuseEdit(project, "git gm refused this edit.", result.Findings, nearest), nil
	}
	if slices.ContainsFunc(news, func(f gates.Finding) bool { return f.Rule == concernRule }) {
		return h.refuseEdit(project, "git gm refused this edit once. Read the code below; if it does another job, send the same edit again and it will pass.", news, nearest), nil
	}
	return client.Reply{Context: h.say("git gm lets this edit through, with a warning:", news) + nearest}, nil
}

// refuseEdit shows the code that a duplicate repeats, and sends a lane that uses phases back to plan.
func (h *hook) refuseEdit(project *gates.Project, heading string, findings []gates.Finding, nearest string) client.Reply {
	const shown = 3
	text := h.say(heading, findings) + nearest
	duplicates := slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool {
		return !strings.HasPrefix(f.Rule, "duplicate/") || len(f.Related) == 0
	})
	if len(duplicates) == 0 {
		return client.Reply{Refusal: text}
	}
	for _, finding := range duplicates[:min(len(duplicates), shown)] {
		original := finding.Related[0]
		text += fmt.Sprintf("\n%s:%d\n%s", original.Path, original.Line, project.Excerpt(original))
	}
	if first := duplicates[0]; first.Rule != concernRule && first.Related[0].Lane == first.Lane {
		text += "\nTo move it, delete the original first.\n"
	}
	// A refusal must not depend on the ledger taking a note.
	if back, _ := workflow.BackToPlan(project, "an edit repeated "+duplicates[0].Related[0].Symbol); back {
		text += "\nThis lane is back in the phase plan.\n"
	}
	return client.Reply{Refusal: text}
}

// nearest scans for an edit's new functions, and names the close ones that no finding has.
func (h *hook) nearest(project *gates.Project, contents map[string][]byte, findings []gates.Finding) (string, error) {
	const shown = 3
	scan, event, err := project.Nearest(contents)
	if err != nil || event == nil {
		return "", err
	}
	if news, _ := h.isNews("scan", fmt.Sprint(event)); news {
		if _, err := project.Record(event); err != nil {
			h.noteFailure(err)
		}
	}
	var lines []string
	for _, hit := range scan.Hits {
		named := slices.ContainsFunc(findings, func(f gates.Finding) bool {
			return slices.ContainsFunc(f.Related, func(r gates.Related) bool { return r.Path == hit.Path && r.Symbol == hit.Symbol })
		})
		if !hit.Close || named || len(lines) == shown {
			continue
		}
		if news, err := h.isNews("near", hit.Like, hit.Path, hit.Symbol); err != nil {
			return "", err
		} else if news {
			place := fmt.Sprintf("%s:%d", hit.Path, hit.Line)
			if hit.Lane != scan.Lane {
				place += " in " + hit.Lane
			}
			lines = append(lines, fmt.Sprintf("%s is near %s (%s): %s", hit.Like, hit.Symbol, place, hit.Evidence))
		}
	}
	return listed("git gm found functions near your new ones. Use one if it does the job:", lines), nil
}
