package agent

import (
	"regexp"
	"slices"
	"strings"

	"gitgm/gates"
)

// fromHere makes the next steps of a worktree's findings work from where the agent stands.
func (h *hook) fromHere(root string, findings []gates.Finding) []gates.Finding {
	for i, finding := range findings {
		findings[i].Next = h.stepFromHere(root, finding.Next)
	}
	return findings
}

func (h *hook) stepFromHere(root, next string) string {
	if root == h.place.Root && !h.away {
		return next
	}
	return regexp.MustCompile(`(^|: )git `).ReplaceAllStringFunc(next, func(start string) string {
		return strings.TrimSuffix(start, "git ") + "cd " + gates.Quote(root) + " && git "
	})
}

// saveFirst is how a next step has the lane's work committed before a merge.
const saveFirst = "git gm checkpoint && "

func savesFirst(f gates.Finding) bool { return strings.Contains(f.Next, saveFirst) }

// spareOthers keeps next steps from committing what others have in the worktree. It needs a look at all of that.
func (h *hook) spareOthers(root string, findings []gates.Finding) error {
	if !slices.ContainsFunc(findings, savesFirst) {
		return nil
	}
	project, lane, err := h.open(root)
	if err != nil {
		return err
	}
	owns, err := h.ownership(project, lane)
	if err != nil {
		return err
	}
	own, err := project.OwnCheckpoint(owns)
	for i, finding := range findings {
		findings[i].Next = strings.Replace(finding.Next, saveFirst, own+" && ", 1)
	}
	return err
}
