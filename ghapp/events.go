package ghapp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-github/v62/github"
)

const branchPrefix = "refs/heads/"

// handlerFor returns the function that turns an event's payload into tasks, or nil.
func handlerFor(event string) func([]byte) ([]Task, error) {
	switch event {
	case "pull_request", "pull_request_target":
		return decoding(onPullRequest)
	case "push":
		return decoding(onPush)
	case "check_suite":
		return decoding(onCheckSuite)
	case "check_run":
		return decoding(onCheckRun)
	case "merge_group":
		return decoding(onMergeGroup)
	case "installation":
		return decoding(onInstallation)
	case "installation_repositories":
		return decoding(onInstallationRepositories)
	case "repository":
		return decoding(onRepository)
	case "schedule", "workflow_dispatch":
		return decoding(onWorkflow)
	}
	return nil
}

func decoding[Event any](handle func(*Event) []Task) func([]byte) ([]Task, error) {
	return func(payload []byte) ([]Task, error) {
		var event Event
		if err := json.Unmarshal(payload, &event); err != nil {
			return nil, err
		}
		return handle(&event), nil
	}
}

// Tasks reads a webhook's or a workflow's event. One that changes no verdict gives no task.
func Tasks(event, delivery string, payload []byte) ([]Task, error) {
	handle := handlerFor(event)
	if handle == nil {
		return nil, nil
	}
	tasks, err := handle(payload)
	for i := 0; err == nil && i < len(tasks); i++ {
		tasks[i].Delivery = delivery
		err = tasks[i].validate()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the %s event: %w", event, err)
	}
	return tasks, nil
}

func repositoryOf(installation *github.Installation, repo *github.Repository) Repository {
	return Repository{Installation: installation.GetID(), ID: repo.GetID(), Name: repo.GetFullName()}
}

var pullActions = []string{"opened", "reopened", "synchronize", "edited", "closed", "ready_for_review", "converted_to_draft", "stacked"}

func onPullRequest(e *github.PullRequestEvent) []Task {
	if !slices.Contains(pullActions, e.GetAction()) {
		return nil
	}
	return []Task{{
		Kind: PullChanged, Repository: repositoryOf(e.Installation, e.Repo),
		Number: e.PullRequest.GetNumber(), Head: e.PullRequest.GetHead().GetSHA(), Before: e.GetBefore(),
	}}
}

func onPush(e *github.PushEvent) []Task {
	branch, isBranch := strings.CutPrefix(e.GetRef(), branchPrefix)
	if !isBranch || e.GetDeleted() || strings.HasPrefix(branch, queuePrefix) {
		return nil
	}
	repo := Repository{Installation: e.Installation.GetID(), ID: e.Repo.GetID(), Name: e.Repo.GetFullName()}
	return []Task{{Kind: BranchMoved, Repository: repo, Branch: branch, Before: e.GetBefore()}}
}

// onCheckSuite goes by the head alone, since the event lists no pull request from a fork.
func onCheckSuite(e *github.CheckSuiteEvent) []Task {
	task := Task{Repository: repositoryOf(e.Installation, e.Repo), Head: e.CheckSuite.GetHeadSHA(), Branch: e.CheckSuite.GetHeadBranch()}
	switch {
	case e.GetAction() == "rerequested":
		task.Kind = Rerun
	case e.GetAction() == "requested" && !strings.HasPrefix(task.Branch, queuePrefix):
		task.Kind = HeadPushed
	default:
		return nil
	}
	return []Task{task}
}

func onCheckRun(e *github.CheckRunEvent) []Task {
	task := Task{Repository: repositoryOf(e.Installation, e.Repo), Head: e.CheckRun.GetHeadSHA(), Branch: e.CheckRun.GetCheckSuite().GetHeadBranch()}
	switch {
	case e.GetAction() == "rerequested":
		task.Kind = Rerun
	case e.GetAction() == "requested_action" && e.RequestedAction != nil && e.Sender.GetType() == "User":
		task.Kind, task.Sender, task.Button = Allow, e.Sender.GetLogin(), e.RequestedAction.Identifier
	default:
		return nil
	}
	return []Task{task}
}

func onMergeGroup(e *github.MergeGroupEvent) []Task {
	if e.GetAction() != "checks_requested" {
		return nil
	}
	group := e.MergeGroup
	return []Task{{
		Kind: MergeGroup, Repository: repositoryOf(e.Installation, e.Repo), Head: group.GetHeadSHA(), Before: group.GetBaseSHA(),
		Branch: strings.TrimPrefix(group.GetHeadRef(), branchPrefix), Base: strings.TrimPrefix(group.GetBaseRef(), branchPrefix),
	}}
}

func onInstallation(e *github.InstallationEvent) []Task {
	whole := Repository{Installation: e.Installation.GetID()}
	switch e.GetAction() {
	case "deleted", "suspend":
		return []Task{{Kind: Forget, Repository: whole}}
	case "created", "unsuspend", "new_permissions_accepted":
		return forEach(Refresh, e.Installation, e.Repositories)
	}
	return nil
}

func onInstallationRepositories(e *github.InstallationRepositoriesEvent) []Task {
	return append(forEach(Refresh, e.Installation, e.RepositoriesAdded), forEach(Forget, e.Installation, e.RepositoriesRemoved)...)
}

func forEach(kind Kind, installation *github.Installation, repos []*github.Repository) []Task {
	var tasks []Task
	for _, repo := range repos {
		tasks = append(tasks, Task{Kind: kind, Repository: repositoryOf(installation, repo)})
	}
	return tasks
}

func onRepository(e *github.RepositoryEvent) []Task {
	switch e.GetAction() {
	case "deleted", "archived":
		return forEach(Forget, e.Installation, []*github.Repository{e.Repo})
	case "renamed", "transferred", "unarchived":
		return forEach(Refresh, e.Installation, []*github.Repository{e.Repo})
	}
	return nil
}

func onWorkflow(e *github.WorkflowDispatchEvent) []Task {
	return forEach(Refresh, e.Installation, []*github.Repository{e.Repo})
}

// validate refuses what could not be GitHub's, since these values go into URLs and to git.
func (t Task) validate() error {
	repo := t.Repository
	if t.Kind == Forget && (repo.ID > 0 || repo.Installation > 0) {
		return nil
	}
	owner, name, _ := strings.Cut(repo.Name, "/")
	switch needsHead := t.Kind != BranchMoved && t.Kind != Refresh && t.Kind != PullChanged; {
	case repo.ID <= 0 || !isName(owner) || !isName(name):
		return fmt.Errorf("it names no repository (id %d, name %q)", repo.ID, repo.Name)
	case t.Kind == PullChanged && t.Number <= 0:
		return fmt.Errorf("%d is not the number of a pull request", t.Number)
	case (needsHead || t.Head != "") && !isCommitID(t.Head):
		return fmt.Errorf("%q is not a commit id", t.Head)
	case (t.Kind == MergeGroup || t.Before != "") && !isCommitID(t.Before):
		return fmt.Errorf("%q is not a commit id", t.Before)
	case t.Kind == Allow && !isName(t.Sender):
		return fmt.Errorf("%q is not a login", t.Sender)
	}
	return nil
}

func isName(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return text != "" && text != "." && text != ".." && strings.Trim(text, letters) == ""
}

func isCommitID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}
