package agent

import (
	"errors"
	"maps"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/reach"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
)

// afterCommand judges what a shell command changed, as far as an edit would have been. It is too late to refuse.
func (h *hook) afterCommand(running reach.Call) (news string, err error) {
	changed, err := h.authors.EndCall(running)
	if err != nil {
		return "", err
	}
	for _, root := range slices.Sorted(maps.Keys(changed)) {
		if len(changed[root]) == 0 {
			continue
		}
		text, err := h.judgeCommand(root, changed[root])
		if err != nil {
			return "", err
		}
		news += text
	}
	return news, nil
}

func (h *hook) judgeCommand(root string, changed []string) (string, error) {
	project, lane, err := h.load(gates.Options{Dir: root, Focus: changed, OwnFocus: changed})
	if err != nil || lane.Worktree.Operation != "" {
		return "", err
	}
	neighbours := h.authors.Neighbours(lane, changed)
	owns := func(path string) bool { _, found := slices.BinarySearch(changed, path); return found }
	result, err := project.Check(gates.CheckOptions{Gates: editGates, Owns: owns, Agent: gates.Agent{Neighbours: neighbours}, OnlyNews: true})
	if err != nil {
		return "", err
	}
	isBesideThePoint := func(f gates.Finding) bool { return f.Rule == brokenRule || f.Path != "" && !owns(f.Path) }
	news, errNews := h.newsOfCommand(slices.DeleteFunc(result.Findings, isBesideThePoint))
	early, errEarly := h.tooEarly(project, changed)
	if slices.ContainsFunc(news, savesFirst) {
		_, _, err = h.load(gates.Options{Dir: root, Focus: []string{}})
		if err == nil {
			err = h.spareOthers(root, news)
		}
	}
	return h.say("git gm, on the files that this command changed:", h.fromHere(root, news)) + early, errors.Join(err, errNews, errEarly)
}

// newsOfCommand tells an error once more if it has only refused an edit: the shell has now written what was refused.
func (h *hook) newsOfCommand(findings []gates.Finding) ([]gates.Finding, error) {
	var news []gates.Finding
	err := h.session.Update(func(s *session.State) {
		for _, finding := range gates.Unfold(findings) {
			key := session.FindingKey(finding)
			if finding.Level == gates.Error {
				key = "written " + key
			}
			if finding.Level != gates.Note && !slices.Contains(s.Told, key) {
				news = append(news, finding)
				s.Told = append(s.Told, key)
			}
		}
	})
	return news, err
}

// tooEarly says, once, that a command has changed source code ahead of the phase for that.
func (h *hook) tooEarly(project *gates.Project, changed []string) (string, error) {
	early, err := workflow.CheckEditPhase(project, changed)
	if early == nil || err != nil {
		return "", err
	}
	news, err := h.session.IsNews("early", project.Repo().Root, early.Why)
	if !news || err != nil {
		return "", err
	}
	return "git gm: this command changed source code, but " + h.sayTooEarly(project.Repo().Root, early) + "\n", nil
}
