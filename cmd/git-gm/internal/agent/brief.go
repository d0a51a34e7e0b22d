package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// A briefing costs the agent context, so each part of it is short.
const (
	briefLanes    = 5
	briefFiles    = 6
	briefMemories = 3
	briefLine     = 400
)

// brief tells the agent where it stands. A plan or a ledger that cannot be read only makes it shorter,
// so the functions for its parts drop those errors.
func (h *hook) brief() (string, error) {
	project, lane, err := h.open(h.place.Root)
	if err != nil {
		return "", err
	}
	heading := fmt.Sprintf("git gm: you are in lane %s, on base %s.", report.Plain(lane.Name), report.Plain(lane.Base.Name))
	items, subject := itemLines(project, lane)
	lines := slices.Concat(items, phaseLines(project, lane), otherLaneLines(project, lane), h.neighbourLines(lane),
		checkpointLines(project, lane), memoryLines(project, cmp.Or(subject, lane.Branch+" "+few(gitops.Paths(lane.Changes)))))
	return cmp.Or(listed(heading, lines), heading+"\n"), nil
}

// listed puts lines under a heading, each as one line of bounded length. Nothing is said of none.
func listed(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	for _, line := range lines {
		if len(line) > briefLine {
			line = strings.ToValidUTF8(line[:briefLine], "") + "..."
		}
		heading += "\n- " + report.Plain(line)
	}
	return heading + "\n"
}

func few(paths []string) string { return phrase.AtMost(briefFiles, paths) }

// itemLines also returns the words that say what the lane's items are about.
func itemLines(project *gates.Project, lane *gitops.Lane) (lines []string, subject string) {
	claims, _ := project.Claims().Of(lane)
	plan, err := project.Plan()
	if err != nil {
		return []string{fmt.Sprintf("The plan cannot be read: %s", step.GM("plan", "check"))}, ""
	}
	for _, claim := range claims {
		item, _ := plan.Item(claim.Item)
		line := fmt.Sprintf("Item %s: %s", claim.Item, item.Subject)
		if len(item.Files) > 0 {
			line += " (files: " + few(item.Files) + ")"
		}
		if withdrawn := plansource.Withdrawn(plan, claim.Item); withdrawn != nil {
			line = withdrawn.Error()
		}
		lines = append(lines, line)
		subject += " " + item.ID + " " + item.Subject + " " + strings.Join(item.Files, " ")
	}
	lines = append(lines, finishedLines(project.Claims().States(plan), plan, lane)...)
	if len(claims) == 0 && len(plan.Items) > 0 {
		lines = append(lines, fmt.Sprintf("No item is started here. For those that are ready: %s", step.GM("plan", "next")))
	}
	return lines, subject
}

// finishedLines tells of finished work that the lane still holds, and of that which is lost.
func finishedLines(states claims.States, plan *prd.Plan, lane *gitops.Lane) []string {
	var here, lost []string
	for _, item := range plan.Items {
		switch it := states[item.ID]; {
		case it.State == claims.Finished && it.Lane == lane.Name:
			here = append(here, it.ID)
		case it.State == claims.Lost:
			lost = append(lost, it.ID)
		}
	}
	var lines []string
	if len(here) > 0 {
		lines = append(lines, "Finished here, and not yet in the base: "+few(here))
	}
	if len(lost) > 0 {
		lines = append(lines, "Open again, since the finished work is lost: "+few(lost))
	}
	return lines
}

func phaseLines(project *gates.Project, lane *gitops.Lane) []string {
	now, entered, _ := project.Ledger().PhaseOf(lane)
	if !entered && !project.Config().Strict() {
		return nil
	}
	line := "Phase: " + string(now.Body.Phase)
	if project.Config().Strict() && now.Body.Phase.Before(ledger.PhaseEmit) {
		line += fmt.Sprintf(". Source edits wait for: %s", step.GM("phase", "emit"))
	}
	return []string{line}
}

// otherLaneLines lists the files that the lanes at work have changed or claimed.
func otherLaneLines(project *gates.Project, lane *gitops.Lane) []string {
	lanes, err := project.Lanes()
	if err != nil {
		return nil
	}
	plan, planErr := project.Plan()
	var lines []string
	for _, other := range lanes.List {
		claims, _ := project.Claims().Of(other)
		if !lane.Rivals(other) || other.Worktree.Path == "" && len(claims) == 0 {
			continue
		}
		var files []string
		for _, claim := range claims {
			if planErr == nil {
				item, _ := plan.Item(claim.Item)
				files = append(files, item.Files...)
			}
		}
		for _, path := range gitops.Paths(other.Changes) {
			if !project.Config().IsShared(path) && !project.Config().Ignores(path) && !slices.Contains(files[:min(len(files), briefFiles)], path) {
				files = append(files, path)
			}
		}
		if len(files) > 0 {
			lines = append(lines, other.Name+" holds "+few(files))
		}
	}
	if len(lines) > briefLanes {
		return append(lines[:briefLanes], fmt.Sprintf("For %d more lanes: %s", len(lines)-briefLanes, step.GM("status")))
	}
	return lines
}

func (h *hook) neighbourLines(lane *gitops.Lane) []string {
	changed := gitops.UncommittedPaths(lane.Uncommitted)
	neighbours := h.authors.Neighbours(lane, changed)
	changed = slices.DeleteFunc(changed, func(path string) bool { return neighbours[path] == "" })
	if len(changed) == 0 {
		return nil
	}
	return []string{"Other agents in this worktree have uncommitted changes in " + few(changed)}
}

// checkpointLines gives the lane's last checkpoint, unless a summary has closed that work.
func checkpointLines(project *gates.Project, lane *gitops.Lane) []string {
	var lines []string
	summary, _, _ := ledger.Latest[ledger.Summary](project.Ledger(), lane)
	last, _, _ := ledger.Latest[ledger.Checkpoint](project.Ledger(), lane)
	if last.Time.After(summary.Time) {
		saved := last.Body
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("Last checkpoint, %s: %s", cmp.Or(saved.Snapshot, saved.Commit.Short()), saved.Message), ": "))
		for _, part := range [][2]string{
			{"Done", strings.Join(saved.Done, "; ")}, {"Current task", saved.Task}, {"Next action", saved.Next}, {"Decisions", strings.Join(saved.Decisions, "; ")},
		} {
			if part[1] != "" {
				lines = append(lines, part[0]+": "+part[1])
			}
		}
	}
	stop, _, _ := ledger.Latest[ledger.Stop](project.Ledger(), lane)
	isLatest := stop.Time.After(last.Time) && stop.Time.After(summary.Time) && stop.Time.After(lane.Updated)
	refs, _ := project.Repo().Refs()
	// A snapshot stays in the clone that took it, and may have been deleted since.
	if snapshot, found := refs.Find(stop.Body.Snapshot); found && isLatest {
		lines = append(lines, snapshotLine(project, lane, snapshot))
	}
	return lines
}

// snapshotLine offers to restore a snapshot only where that can overwrite nothing.
func snapshotLine(project *gates.Project, lane *gitops.Lane, snapshot gitops.Ref) string {
	takenOn, _ := project.Repo().ResolveCommit(snapshot.Name + "^")
	if len(lane.Uncommitted) > 0 || takenOn != lane.Head {
		return "An agent stopped here with unsaved work, which is also in " + snapshot.Name
	}
	return fmt.Sprintf("An agent stopped here with unsaved work, which may be gone from the worktree. If it is wanted: %s",
		step.Git("restore", "--source", snapshot.Name, ":/"))
}

func memoryLines(project *gates.Project, subject string) []string {
	var lines []string
	memories, _ := project.Memory().Bearing(subject, briefMemories)
	for _, memory := range memories {
		lines = append(lines, "Remembered: "+memory.Text)
	}
	return lines
}
