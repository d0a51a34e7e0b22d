package ghapptest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Run is a check run.
type Run struct {
	ID         int64  `json:"-"`
	Name       string `json:"name"`
	Head       string `json:"head_sha"`
	ExternalID string `json:"external_id"`
	Status     string `json:"status"`
	Conclusion string `json:"conclusion"`
	Output     struct {
		Title       string       `json:"title"`
		Summary     string       `json:"summary"`
		Annotations []Annotation `json:"annotations"`
	} `json:"output"`
	Actions []struct {
		Label      string `json:"label"`
		Identifier string `json:"identifier"`
	} `json:"actions"`

	app int64
}

// Annotation is a check run's remark on a line.
type Annotation struct {
	Path    string `json:"path"`
	Line    int    `json:"start_line"`
	Level   string `json:"annotation_level"`
	Title   string `json:"title"`
	Message string `json:"message"`
}

// Runs returns every check run that a commit has had, oldest first.
func (r *Repo) Runs(head string) []Run {
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	return slices.Clone(r.runs[head])
}

// Checks returns a commit's newest run of each name, as a pull request shows them, without the "git gm / ".
func (r *Repo) Checks(head string) map[string]Run {
	checks := map[string]Run{}
	r.github.mu.Lock()
	defer r.github.mu.Unlock()
	for _, run := range r.runs[head] {
		if run.app != actionsAppID || !r.hidesWorkflowChecks(head) {
			checks[strings.TrimPrefix(run.Name, "git gm / ")] = run
		}
	}
	return checks
}

func (run Run) describe() object {
	slug := map[int64]string{AppID: "git-gm", actionsAppID: "github-actions"}[run.app]
	described := object{
		"id": run.ID, "name": run.Name, "head_sha": run.Head, "external_id": run.ExternalID, "status": run.Status,
		"app":    object{"id": run.app, "slug": slug},
		"output": object{"title": run.Output.Title, "summary": run.Output.Summary, "annotations_count": len(run.Output.Annotations)},
	}
	if run.Conclusion != "" {
		described["conclusion"] = run.Conclusion
	}
	return described
}

func listRuns(c call) (int, any) {
	var runs []Run
	for _, run := range slices.Backward(c.repo.runs[c.PathValue("ref")]) {
		app := c.URL.Query().Get("app_id")
		superseded := func(newer Run) bool { return newer.Name == run.Name && newer.app == run.app }
		if (app == "" || app == fmt.Sprint(run.app)) && !slices.ContainsFunc(runs, superseded) {
			runs = append(runs, run)
		}
	}
	listed := []object{}
	for _, run := range paged(c, runs) {
		listed = append(listed, run.describe())
	}
	return http.StatusOK, object{"total_count": len(runs), "check_runs": listed}
}

// writeRun creates or updates a run. As on GitHub, an update adds to the annotations, and keeps what it does not mention.
func writeRun(c call) (int, any) {
	run := Run{Status: "queued", app: c.app}
	position := -1
	if c.Method == http.MethodPatch {
		runs := c.repo.runs[c.repo.headOfRun[c.PathValue("check_run_id")]]
		position = slices.IndexFunc(runs, func(r Run) bool { return fmt.Sprint(r.ID) == c.PathValue("check_run_id") })
		if position < 0 {
			return http.StatusNotFound, "Not Found"
		}
		run = runs[position]
		if run.app != c.app {
			return http.StatusForbidden, "Invalid app_id"
		}
	}
	before := run
	run.Output.Annotations = nil
	run.Actions = slices.Clone(run.Actions)
	if err := json.Unmarshal(c.body, &run); err != nil {
		return http.StatusBadRequest, err.Error()
	}
	// The description counts characters, and the service bytes.
	if len(run.Output.Summary) > 65535 {
		c.repo.github.t.Errorf("a summary of %d bytes", len(run.Output.Summary))
		return http.StatusUnprocessableEntity, "summary exceeds a maximum bytesize of 65535"
	}
	run.Output.Annotations = slices.Concat(before.Output.Annotations, run.Output.Annotations)
	if position >= 0 {
		// Reports differ on whether GitHub refuses this for a run that the token made, so the stand-in does.
		if c.app == actionsAppID && (run.Status != before.Status || run.Conclusion != before.Conclusion) {
			return http.StatusForbidden, "Check run status and conclusions can only be updated internally by GitHub Actions"
		}
		c.repo.runs[run.Head][position] = run
		return http.StatusOK, run.describe()
	}
	run.ID = c.repo.github.nextID()
	c.repo.runs[run.Head] = append(c.repo.runs[run.Head], run)
	c.repo.headOfRun[fmt.Sprint(run.ID)] = run.Head
	return http.StatusCreated, run.describe()
}
