package ghapptest

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
)

// Delivery is one webhook event.
type Delivery struct {
	Event, ID string
	Payload   []byte
}

// Request is the delivery as GitHub would post it to a URL, signed with WebhookSecret.
func (d Delivery) Request(url string) (*http.Request, error) {
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(d.Payload))
	if err != nil {
		return nil, err
	}
	mac := hmac.New(sha256.New, []byte(WebhookSecret))
	mac.Write(d.Payload)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-GitHub-Event", d.Event)
	request.Header.Set("X-GitHub-Delivery", d.ID)
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	return request, nil
}

func (r *Repo) event(name string, payload object) Delivery {
	payload["repository"] = r.describe()
	payload["installation"] = object{"id": r.Installation}
	text, err := r.github.contract.payload(name, payload)
	if err != nil {
		r.github.t.Errorf("the stand-in departs from the description: %v", err)
	}
	return Delivery{Event: name, ID: rand.Text(), Payload: text}
}

// Moved says that a branch was pushed to.
func (r *Repo) Moved(branch, before string) Delivery {
	return r.event("push", object{"ref": "refs/heads/" + branch, "before": before, "after": r.Git("rev-parse", "refs/heads/"+branch)})
}

// Synced says that the ledger was pushed to.
func (r *Repo) Synced() Delivery {
	return r.event("push", object{"ref": "refs/notes/gm", "after": r.Git("rev-parse", "refs/notes/gm")})
}

// Dispatched says that someone started the workflow by hand.
func (r *Repo) Dispatched() Delivery {
	return r.event("workflow_dispatch", object{"ref": "refs/heads/main"})
}

// Suite is a check_suite event as a fork causes it, with no branch and no pull request.
func (r *Repo) Suite(action, head string) Delivery {
	return r.event("check_suite", object{"action": action, "check_suite": object{"head_sha": head}})
}

// Rerun presses a run's "Re-run" link.
func (r *Repo) Rerun(run Run) Delivery {
	return r.event("check_run", object{"action": "rerequested", "check_run": run.describe()})
}

// Press presses a run's first button.
func (r *Repo) Press(run Run, login string) Delivery {
	if len(run.Actions) == 0 {
		r.github.t.Fatalf("%s has no button:\n%s", run.Name, run.Output.Summary)
	}
	return r.event("check_run", object{
		"action": "requested_action", "check_run": run.describe(),
		"requested_action": object{"identifier": run.Actions[0].Identifier}, "sender": object{"login": login, "type": "User"},
	})
}

// Enqueue puts a pull request in main's merge queue, and returns the group's head.
func (r *Repo) Enqueue(number int) (string, Delivery) {
	base := r.Git("rev-parse", "main")
	branch := fmt.Sprintf("gh-readonly-queue/main/pr-%d-%s", number, base)
	r.Git("switch", "-q", "-c", branch, base)
	r.Git("merge", "-q", "--no-ff", "--no-edit", r.Pull(number).Head)
	head := r.Git("rev-parse", "HEAD")
	return head, r.event("merge_group", object{"action": "checks_requested", "merge_group": object{
		"head_sha": head, "head_ref": "refs/heads/" + branch, "base_sha": base, "base_ref": "refs/heads/main",
	}})
}

// Installed says that the App was installed on the repository.
func (r *Repo) Installed() Delivery {
	return r.event("installation", object{"action": "created", "repositories": []object{r.describe()}})
}

// Uninstall removes the App from the repository's whole installation.
func (r *Repo) Uninstall() Delivery {
	r.github.mu.Lock()
	for _, repo := range r.github.repos {
		repo.uninstalled = repo.uninstalled || repo.Installation == r.Installation
	}
	r.github.mu.Unlock()
	return r.event("installation", object{"action": "deleted"})
}
