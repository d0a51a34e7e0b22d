package workflow

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// Summarized is the verdict on a lane that wants to sum up, with the facts from git if it may.
type Summarized struct {
	gates.Result
	Summary *Facts `json:"summary,omitempty"`
	// WouldRefuse holds the warnings among the findings that a finish would refuse.
	WouldRefuse []gates.Finding `json:"would_refuse"`
}

// Facts are what git knows of a lane's work, beside the lane's own words.
type Facts struct {
	Lane    string       `json:"lane"`
	Item    string       `json:"item"`
	Text    string       `json:"text"`
	Base    string       `json:"base"`
	Commit  gitops.OID   `json:"commit"`
	Pushed  bool         `json:"pushed"`
	Commits []CommitFact `json:"commits"`
	Files   []string     `json:"files"`
	// Justifications say why the lane's new code had to be written.
	Justifications []ledger.Justification `json:"justifications"`
}

// CommitFact is one commit of a summary.
type CommitFact struct {
	ID      gitops.OID `json:"id"`
	Subject string     `json:"subject"`
}

// Summary records a summary of the current lane, unless the completion gate refuses. Owns, when not nil, picks one agent's paths.
func Summary(project *gates.Project, text string, owns func(path string) bool) (*Summarized, error) {
	result, err := project.Check(gates.CheckOptions{Gates: []string{"completion"}, Stage: gates.Stopping, Owns: owns})
	if err != nil {
		return nil, err
	}
	later, err := project.WouldRefuse(gates.Preview{Owns: owns})
	if err != nil {
		return nil, err
	}
	summed := &Summarized{Result: *gates.NewResult(append(result.Findings, later...)), WouldRefuse: later}
	summed.Waived = result.Waived
	if !summed.OK {
		return summed, nil
	}
	facts, err := gatherFacts(project)
	if err != nil {
		return nil, err
	}
	facts.Text = text
	_, err = project.Record(ledger.Summary{
		Item: facts.Item, Text: text, Commit: facts.Commit, Pushed: facts.Pushed, Commits: len(facts.Commits), Files: len(facts.Files),
	})
	summed.Summary = facts
	return summed, err
}

func gatherFacts(project *gates.Project) (*Facts, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	repo := project.Repo()
	facts := &Facts{Lane: lane.Name, Item: itemOf(project, lane), Base: lane.Base.Name, Commit: lane.Head, Files: gitops.Paths(lane.With(nil).Changes)}
	facts.Justifications, _ = project.Ledger().Justifications(lane) // recording the summary reports a failure
	commits := lane.Commits
	if since, ok := summaryStart(project, lane); ok && lane.OnBase() {
		// What the base branch has pushed is no longer ahead of anything.
		commits, facts.Files, err = workSince(repo, lane, since)
		if err != nil {
			return nil, err
		}
		facts.Justifications = slices.DeleteFunc(facts.Justifications, func(j ledger.Justification) bool { return !slices.ContainsFunc(facts.Files, j.Covers) })
	}
	for _, commit := range slices.Backward(commits) {
		facts.Commits = append(facts.Commits, CommitFact{commit.ID, commit.Subject})
	}
	config := repo.Config()
	unpushed, err := remotes.Unpushed(repo, lane)
	facts.Pushed = lane.Head != "" && len(config.Remotes()) > 0 && len(unpushed[lane.Name]) == 0
	return facts, err
}

// summaryStart is where the lane stood when it started its item, or else at its last summary.
func summaryStart(project *gates.Project, lane *gitops.Lane) (gitops.OID, bool) {
	last, _, _ := ledger.Latest[ledger.Summary](project.Ledger(), lane) // recording the summary reports a failure
	since := last.Body.Commit
	claims, _ := project.Claims().Of(lane) // likewise
	if len(claims) > 0 {
		since = claims[0].Commit
	}
	if since == "" {
		return "", false
	}
	since, err := project.Repo().ResolveCommit(string(since))
	return since, err == nil
}

func workSince(repo *gitops.Repo, lane *gitops.Lane, since gitops.OID) (commits []gitops.Commit, files []string, err error) {
	commits, err = reflog.OwnCommitsSince(repo, lane, since)
	if err != nil {
		return nil, nil, err
	}
	byCommit, err := repo.CommitChanges(commits)
	for _, changes := range byCommit {
		files = append(files, gitops.Paths(changes)...)
	}
	slices.Sort(files)
	return commits, slices.Compact(files), err
}
