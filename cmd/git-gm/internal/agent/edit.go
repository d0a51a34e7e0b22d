package agent

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/search"
	"gitgm/gates/step"
)

// editGates are those whose findings are cheapest to heed before the code is written.
var editGates = []string{"overlap", "scope", "scan", "duplicate"}

const concernRule = "duplicate/concern"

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
		if err := h.recordIntent(b); err != nil {
			return client.Reply{}, err
		}
	}
	return client.Reply{Context: context}, nil
}

// recordIntent notes which files the agent is about to write.
func (h *hook) recordIntent(b batch) error {
	_, lane, err := h.open(b.root)
	if err != nil {
		return err
	}
	return h.authors.BeforeEdits(b.root, lane, b.edits)
}

// editVerdict is what the gates and the lane's phase say of an edit.
type editVerdict struct {
	project *gates.Project
	// tooEarly says why the phase allows no such edit yet.
	tooEarly string
	findings []gates.Finding
	scan     editScan
}

func (h *hook) judgeBatch(b batch) (client.Reply, error) {
	contents := b.contents()
	paths := slices.AppendSeq([]string{}, maps.Keys(contents))
	// Most edits raise nothing, and the status of the files that agents have touched is enough to tell.
	v, err := h.judgeEdit(gates.Options{Dir: b.root, Focus: paths, OwnFocus: append(h.authors.Touched(b.root), paths...)}, contents)
	if err == nil && (v.tooEarly != "" || len(refusing(v.findings))+len(h.session.NotTold(v.findings)) > 0) {
		// Before it speaks the hook loads the whole worktree, and leaves out ignored files, which are no part of a lane.
		ignored, _ := v.project.Repo().CheckIgnore(paths) // git refuses a path inside a submodule
		maps.DeleteFunc(contents, func(path string, _ []byte) bool { return slices.Contains(ignored, path) })
		v, err = h.judgeEdit(gates.Options{Dir: b.root, Focus: paths}, contents)
		if err == nil {
			err = h.spareOthers(b.root, v.findings)
		}
	}
	if err != nil {
		return client.Reply{}, err
	}
	return h.answerEdit(v)
}

func (h *hook) judgeEdit(opts gates.Options, contents map[string][]byte) (v editVerdict, err error) {
	project, lane, err := h.load(opts)
	if err != nil {
		return v, err
	}
	v.project = project
	paths := slices.Collect(maps.Keys(contents))
	early, err := workflow.CheckEditPhase(v.project, paths)
	if err != nil {
		return v, err
	}
	if early != nil {
		v.tooEarly = h.sayTooEarly(opts.Dir, early)
		return v, nil
	}
	scan := scanBeside(v.project, contents)
	agent := gates.Agent{Neighbours: h.authors.Neighbours(lane, paths)}
	result, err := v.project.Check(gates.CheckOptions{Edits: contents, Gates: editGates, Agent: agent, OnlyNews: true})
	v.scan = scan()
	if err == nil {
		v.findings = h.fromHere(opts.Dir, result.Findings)
	}
	return v, err
}

func (h *hook) answerEdit(v editVerdict) (client.Reply, error) {
	if v.tooEarly != "" {
		return client.Reply{Refusal: "git gm refused this edit: " + v.tooEarly}, nil
	}
	news, errNews := h.session.Tell(v.findings)
	nearest, errNearest := h.nearest(v.project, v.scan, v.findings)
	switch err := errors.Join(errNews, errNearest); {
	case err != nil:
		return client.Reply{}, err
	case len(refusing(v.findings)) > 0:
		return h.refuseEdit(v.project, "git gm refused this edit.", v.findings, nearest), nil
	case slices.ContainsFunc(news, func(f gates.Finding) bool { return f.Duplicate.Unsure }):
		const once = "git gm refused this edit once. Read the code below; if it does another job, send the same edit again and it will pass."
		return h.refuseEdit(v.project, once, news, nearest), nil
	}
	return client.Reply{Context: h.say("git gm lets this edit through, with a warning:", news) + nearest}, nil
}

// refuseEdit shows the code that a duplicate repeats, and sends a lane that uses phases back to plan.
func (h *hook) refuseEdit(project *gates.Project, heading string, findings []gates.Finding, nearest string) client.Reply {
	const shown = 3
	text := headed(heading, findings, report.ByRetry) + nearest
	duplicates := slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool {
		return !strings.HasPrefix(f.Rule, "duplicate/") || len(f.Related) == 0 || f.Duplicate.Apart
	})
	if len(duplicates) == 0 {
		return client.Reply{Refusal: text}
	}
	for _, finding := range duplicates[:min(len(duplicates), shown)] {
		original := finding.Related[0]
		text += fmt.Sprintf("\n%s:%d\n%s", original.Path, original.Line, search.Excerpt(project, original))
	}
	if first := duplicates[0]; first.Rule != concernRule && first.Duplicate.Original.Lane == first.Lane {
		text += "\nTo move it, delete the original first.\n"
	}
	sentBack, err := workflow.BackToPlan(project, "an edit repeated "+duplicates[0].Related[0].Symbol)
	h.noteFailure(err) // a refusal must not depend on the ledger taking a note
	if sentBack {
		text += fmt.Sprintf("\nThis lane is back in the phase plan. Once you have decided, and before the edit: %s\n",
			h.stepFromHere(project.Repo().Root, step.GM("phase", "emit")))
	}
	return client.Reply{Refusal: text}
}
