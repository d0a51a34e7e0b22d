package ghapp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gitgm/ghapp/internal/api"
)

const branchPrefix = "refs/heads/"

// event is all that is read of any payload, so that no other field can make one unreadable.
type event struct {
	Action       string `json:"action"`
	Installation struct {
		ID int64 `json:"id"`
	} `json:"installation"`
	Repository   api.Repository   `json:"repository"`
	Repositories []api.Repository `json:"repositories"`
	Added        []api.Repository `json:"repositories_added"`
	Removed      []api.Repository `json:"repositories_removed"`
	Sender       struct {
		Login string `json:"login"`
		Type  string `json:"type"`
	} `json:"sender"`

	Ref     string `json:"ref"`
	Before  string `json:"before"`
	Deleted bool   `json:"deleted"`
	Number  int    `json:"number"`
	Pull    struct {
		Number int    `json:"number"`
		State  string `json:"state"`
		Head   struct {
			SHA string `json:"sha"`
		} `json:"head"`
	} `json:"pull_request"`
	Suite suite `json:"check_suite"`
	Run   struct {
		Head  string `json:"head_sha"`
		Suite suite  `json:"check_suite"`
	} `json:"check_run"`
	Button struct {
		Identifier string `json:"identifier"`
	} `json:"requested_action"`
	Group struct {
		Head    string `json:"head_sha"`
		HeadRef string `json:"head_ref"`
		Base    string `json:"base_sha"`
		BaseRef string `json:"base_ref"`
	} `json:"merge_group"`
}

type suite struct {
	Head   string `json:"head_sha"`
	Branch string `json:"head_branch"`
}

var handlers = map[string]func(event) []Task{
	"pull_request":              onPullRequest,
	"pull_request_target":       onPullRequest,
	"push":                      onPush,
	"check_suite":               onCheckSuite,
	"check_run":                 onCheckRun,
	"merge_group":               onMergeGroup,
	"installation":              onInstallation,
	"installation_repositories": onInstallationRepositories,
	"repository":                onRepository,
	"schedule":                  onWorkflow,
	"workflow_dispatch":         onWorkflow,
}

// Tasks reads a webhook's or a workflow's event. One that changes no verdict gives no task.
func Tasks(name, delivery string, payload []byte) ([]Task, error) {
	handle := handlers[name]
	if handle == nil {
		return nil, nil
	}
	return readEvent(name, delivery, payload, handle)
}

func readEvent(name, delivery string, payload []byte, handle func(event) []Task) (tasks []Task, err error) {
	var e event
	err = json.Unmarshal(payload, &e)
	if err == nil {
		tasks = handle(e)
	}
	for i := 0; err == nil && i < len(tasks); i++ {
		tasks[i].Delivery = delivery
		err = tasks[i].validate()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the %s event: %w", name, err)
	}
	return tasks, nil
}

// task addresses a task to the event's repository.
func (e event) task(task Task) []Task { return e.forEach(task, []api.Repository{e.Repository}) }

func (e event) forEach(task Task, repos []api.Repository) []Task {
	var tasks []Task
	for _, repo := range repos {
		task.Repository = Repository{Installation: e.Installation.ID, ID: repo.ID, Name: repo.Path()}
		task.CloneURL = repo.CloneURL
		tasks = append(tasks, task)
	}
	return tasks
}

// hint keeps a commit that a task can do without, if it is one.
func hint(commit string) string {
	if isCommitID(commit) {
		return commit
	}
	return ""
}

var pullActions = []string{"opened", "reopened", "synchronize", "edited", "closed", "ready_for_review", "converted_to_draft", "stacked"}

func onPullRequest(e event) []Task {
	if !slices.Contains(pullActions, e.Action) {
		return nil
	}
	return e.pullTask()
}

func (e event) pullTask() []Task {
	return e.task(Task{Kind: PullChanged, Number: cmp.Or(e.Pull.Number, e.Number), Head: hint(e.Pull.Head.SHA), Before: hint(e.Before)})
}

func onPush(e event) []Task {
	if e.Ref == ledgerRef {
		return e.task(Task{Kind: LedgerMoved})
	}
	branch, isBranch := strings.CutPrefix(e.Ref, branchPrefix)
	if !isBranch || e.Deleted || strings.HasPrefix(branch, queuePrefix) {
		return nil
	}
	return e.task(Task{Kind: BranchMoved, Branch: branch, Before: hint(e.Before)})
}

// onCheckSuite goes by the head alone, since the event lists no pull request from a fork.
func onCheckSuite(e event) []Task {
	task := Task{Head: e.Suite.Head, Branch: e.Suite.Branch}
	switch {
	case e.Action == "rerequested":
		task.Kind = Rerun
	case e.Action == "requested" && !strings.HasPrefix(task.Branch, queuePrefix):
		task.Kind = HeadPushed
	default:
		return nil
	}
	return e.task(task)
}

func onCheckRun(e event) []Task {
	task := Task{Head: cmp.Or(e.Run.Head, e.Run.Suite.Head), Branch: e.Run.Suite.Branch}
	switch {
	case e.Action == "rerequested":
		task.Kind = Rerun
	case e.Action == "requested_action" && cmp.Or(e.Sender.Type, "User") == "User" && !isBot(e.Sender.Login):
		task.Kind = Allow
		task.Sender = e.Sender.Login
		task.Button = e.Button.Identifier
	default:
		return nil
	}
	return e.task(task)
}

func isBot(login string) bool { return strings.HasSuffix(login, "[bot]") }

func onMergeGroup(e event) []Task {
	if e.Action != "checks_requested" {
		return nil
	}
	return e.task(Task{
		Kind: MergeGroup, Head: e.Group.Head, Before: hint(e.Group.Base),
		Branch: strings.TrimPrefix(e.Group.HeadRef, branchPrefix), Base: strings.TrimPrefix(e.Group.BaseRef, branchPrefix),
	})
}

func onInstallation(e event) []Task {
	switch e.Action {
	case "deleted", "suspend":
		return []Task{{Kind: Forget, Repository: Repository{Installation: e.Installation.ID}}}
	case "created", "unsuspend", "new_permissions_accepted":
		return e.forEach(Task{Kind: Refresh}, e.Repositories)
	}
	return nil
}

func onInstallationRepositories(e event) []Task {
	return append(e.forEach(Task{Kind: Refresh}, e.Added), e.forEach(Task{Kind: Forget}, e.Removed)...)
}

func onRepository(e event) []Task {
	switch e.Action {
	case "deleted", "archived":
		return e.task(Task{Kind: Forget})
	case "renamed", "transferred", "unarchived":
		return e.task(Task{Kind: Refresh})
	}
	return nil
}

func onWorkflow(e event) []Task { return e.task(Task{Kind: Refresh}) }
