package agent

import (
	"slices"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gates/step"
)

// fromHere makes the next steps of a worktree's findings work from where the agent stands.
func (h *hook) fromHere(root string, findings []gates.Finding) []gates.Finding {
	for i, finding := range findings {
		findings[i].Next = h.stepFromHere(root, finding.Next)
		h.fromHere(root, finding.Pairs)
	}
	return findings
}

func (h *hook) stepFromHere(root string, next step.Step) step.Step {
	if root == h.place.Root && !h.away {
		return next
	}
	return next.From(root)
}

// sayTooEarly tells why a worktree's source may not be edited yet.
func (h *hook) sayTooEarly(root string, early *workflow.EarlyEdit) string {
	return early.Why + "\n" + h.stepFromHere(root, early.Next).Line()
}

func savesFirst(f gates.Finding) bool { return f.Next.SavesFirst() }

// spareOthers keeps next steps from committing what others have in the worktree. It needs the whole worktree loaded.
func (h *hook) spareOthers(root string, findings []gates.Finding) error {
	if !slices.ContainsFunc(findings, savesFirst) {
		return nil
	}
	project, lane, err := h.open(root)
	if err != nil {
		return err
	}
	owns, err := h.authors.Ownership(project, lane)
	if err != nil {
		return err
	}
	subject, err := project.Subject(gates.CheckOptions{Owns: owns})
	if err != nil {
		return err
	}
	own, err := saving.OwnCheckpoint(subject)
	for i, finding := range findings {
		findings[i].Next = finding.Next.SavingWith(own)
	}
	return err
}
