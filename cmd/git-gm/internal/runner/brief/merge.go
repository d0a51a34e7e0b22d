package brief

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Merge is a half-done merge in an item's worktree.
type Merge struct {
	// Ours is the lane's last commit, and Theirs the commit that is being merged into it.
	Ours   gitops.OID `json:"ours"`
	Theirs gitops.OID `json:"theirs"`
	// Files are those in conflict.
	Files []string `json:"files"`
}

const (
	// maxCommitsShown is how many of the other side's commits are named for one file, and maxFilesExplained for how many files.
	maxCommitsShown   = 5
	maxFilesExplained = 10
)

// ForMerge tells an agent which conflicts to resolve, and what the other side did. HasPassed says that nothing else is left of the item.
func ForMerge(p *gates.Project, m Merge, hasPassed bool) Section {
	lead := "This worktree is in the middle of a merge with other items' work. Resolve it first, and then go on with the task below."
	if hasPassed {
		lead = "The task below is done and committed here: do not do it again. It conflicts with what other items have merged since, " +
			"and this worktree is in the middle of that merge. All that you are to do is to resolve it."
	}
	var files []string
	for i, file := range m.Files {
		if i < maxFilesExplained {
			file += m.otherSide(p.Repo(), file)
		}
		files = append(files, file)
	}
	text := lead + "\n\n"
	if len(files) > 0 {
		show := step.Git("diff", m.Ours.Short()+"..."+m.Theirs.Short(), "--", "FILE")
		text += fmt.Sprintf("These files are in conflict, and you may change them whatever the task names:\n\n%s\n`%s` shows what the other side did. ", List(files), show)
	}
	text += "Keep what both sides meant, and take every marker out. Where a file has no markers, decide with `git add FILE` or `git rm FILE`. " +
		"Do not abort the merge. You need not commit it: report as usual once it is resolved."
	return Section{"A merge to resolve", text}
}

// AfterMerge is for an agent that follows one who worked on a passed item's conflict, and never reported on it.
func AfterMerge() Section {
	return Section{"A merge to check", "The task below is done and committed here: do not do it again. It conflicted with what other items had merged. " +
		"Check that this worktree keeps what both sides meant, mend anything that is named below, and report as usual."}
}

// otherSide says what the other side did to a file, and in which commits. It leaves out what cannot be read.
func (m Merge) otherSide(repo *gitops.Repo, file string) string {
	changes, _ := repo.BroughtBy(m.Ours, m.Theirs)
	change, isChanged := gitops.ChangeAt(changes, file)
	var text string
	switch {
	case !isChanged:
		return ""
	case !change.New.Exists():
		text = ": the other side deleted or moved it"
	case !change.Old.Exists():
		text = ": the other side added it"
	default:
		text = ": the other side changed it"
	}
	brought, _ := repo.Commits([]gitops.OID{m.Theirs}, []gitops.OID{m.Ours})
	changing, _ := repo.CommitsChanging(m.Theirs, maxCommitsShown, file)
	for _, commit := range brought {
		if slices.Contains(changing, commit.ID) {
			text += fmt.Sprintf("\n%s %s", commit.ID.Short(), commit.Subject)
		}
	}
	return text
}
