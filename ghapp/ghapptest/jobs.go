package ghapptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	workflowFile = "git-gm.yml"
	rerunPeriod  = 30 * 24 * time.Hour
)

// Job is a run of the repository's one workflow, which has one job. Each has a check suite of its own.
type Job struct {
	// Env is what a runner tells a step, all but the paths of files.
	Env      []string
	Delivery Delivery

	repo             *Repo
	id               int64
	head, conclusion string
	attempt          int
	writes           []string
	started          time.Time
	// queued is set while a re-run waits for a runner.
	queued bool
}

// StartJob starts a job for an event. Writes are the permissions for which the workflow asks "write"; a fork's job gets none.
func (r *Repo) StartJob(d Delivery, writes ...string) *Job {
	var event struct {
		After string `json:"after"`
		Pull  struct {
			Number int `json:"number"`
		} `json:"pull_request"`
		Group struct {
			Head string `json:"head_sha"`
		} `json:"merge_group"`
	}
	_ = json.Unmarshal(d.Payload, &event) // a test may send a bad one
	job := &Job{Delivery: d, repo: r, head: cmp.Or(event.Group.Head, event.After), writes: writes, started: r.github.Clock.Now()}
	if event.Pull.Number != 0 {
		pull := r.Pull(event.Pull.Number)
		job.head = pull.Head
		if pull.Fork {
			job.writes = nil
		}
	}
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	job.id = r.github.nextID()
	r.jobs = append(r.jobs, job)
	job.start(Writer)
	return job
}

// Rerun presses a job's "Re-run" button.
func (job *Job) Rerun() *Job {
	job.repo.github.mu.Lock()
	defer job.repo.github.mu.Unlock()
	job.start(Writer)
	return job
}

func (job *Job) start(actor string) {
	g := job.repo.github
	g.Clock.Pass(time.Second) // a runner takes longer than that to start
	job.attempt++
	job.queued = false
	job.conclusion = ""
	job.Env = []string{
		"GITHUB_EVENT_NAME=" + job.Delivery.Event, "GITHUB_SHA=" + job.head, "GITHUB_API_URL=" + g.URL + "/api/v3",
		fmt.Sprint("GITHUB_RUN_ID=", job.id), fmt.Sprint("GITHUB_RUN_ATTEMPT=", job.attempt), "GITHUB_TRIGGERING_ACTOR=" + actor,
		"GITHUB_WORKFLOW_REF=" + job.repo.Name + "/.github/workflows/" + workflowFile + "@refs/heads/main",
		"GITHUB_TOKEN=" + g.issue(grant{repo: job.repo, app: actionsAppID, writes: job.writes}),
	}
}

// Finish ends a job with its step's exit code.
func (job *Job) Finish(code int) {
	job.repo.github.mu.Lock()
	defer job.repo.github.mu.Unlock()
	job.conclusion = "failure"
	if code == 0 {
		job.conclusion = "success"
	}
}

// StartReruns starts the jobs for which a re-run was asked.
func (r *Repo) StartReruns() (started []*Job) {
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	for _, job := range r.jobs {
		if job.queued {
			job.start("github-actions[bot]")
			started = append(started, job)
		}
	}
	return started
}

// Required returns what a branch rule sees of the job on a commit: the newest one's conclusion, or nothing.
func (r *Repo) Required(head string) string {
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	for _, job := range slices.Backward(r.jobs) {
		if job.head == head {
			return job.conclusion
		}
	}
	return ""
}

// hidesWorkflowChecks reports whether a commit's first suite is superseded. A
// check run made with a workflow's token joins that suite, whichever job makes it.
func (r *Repo) hidesWorkflowChecks(head string) bool {
	jobs := slices.DeleteFunc(slices.Clone(r.jobs), func(job *Job) bool { return job.head != head })
	return len(jobs) > 1 && slices.ContainsFunc(jobs[1:], func(job *Job) bool { return job.Delivery.Event == jobs[0].Delivery.Event })
}

func (job *Job) describe() object {
	described := object{"id": job.id, "event": job.Delivery.Event, "head_sha": job.head, "status": "in_progress"}
	if job.queued {
		described["status"] = "queued"
	} else if job.conclusion != "" {
		described["status"] = "completed"
		described["conclusion"] = job.conclusion
	}
	return described
}

func listJobs(c call) (int, any) {
	if c.PathValue("workflow_id") != workflowFile {
		return http.StatusNotFound, "Not Found"
	}
	query := c.URL.Query()
	listed := []object{}
	for _, job := range slices.Backward(c.repo.jobs) {
		if cmp.Or(query.Get("head_sha"), job.head) == job.head && cmp.Or(query.Get("status"), job.conclusion) == job.conclusion {
			listed = append(listed, job.describe())
		}
	}
	return http.StatusOK, object{"total_count": len(listed), "workflow_runs": paged(c, listed)}
}

func rerunJob(c call) (int, any) {
	i := slices.IndexFunc(c.repo.jobs, func(job *Job) bool { return strconv.FormatInt(job.id, 10) == c.PathValue("run_id") })
	if i < 0 {
		return http.StatusNotFound, "Not Found"
	}
	job := c.repo.jobs[i]
	if job.conclusion == "" {
		return http.StatusForbidden, "This workflow is already running"
	}
	if c.repo.github.Clock.Now().Sub(job.started) > rerunPeriod {
		return http.StatusForbidden, "Unable to retry this workflow run because it was created over a month ago"
	}
	job.conclusion = ""
	job.queued = true
	return http.StatusCreated, object{}
}
