package ghapp_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gitgm/ghapp"
	"gitgm/ghapp/ghapptest"
)

const opened = `{"action": "opened", "installation": {"id": 7}, "repository": {"id": 1, "full_name": "team/shop"}, "pull_request": {"number": 3}}`

func TestWebhookAnswers(t *testing.T) {
	huge := strings.Repeat(" ", 25<<20+1)
	for _, c := range []struct {
		name, event, payload string
		alter                func(*http.Request)
		storeFails           bool
		status, stored       int
	}{
		{name: "stored", event: "pull_request", payload: opened, status: 202, stored: 1},
		{name: "not stored", event: "pull_request", payload: opened, storeFails: true, status: 503, stored: 1},
		{name: "unknown event", event: "star", payload: "not even JSON", status: 200},
		{name: "unknown action", event: "pull_request", payload: strings.Replace(opened, "opened", "labeled", 1), status: 200},
		{name: "not JSON", event: "pull_request", payload: "{", status: 400},
		{name: "no installation", event: "pull_request", payload: strings.Replace(opened, "installation", "x", 1), status: 400},
		{name: "bad name", event: "pull_request", payload: strings.Replace(opened, "team/shop", "../..", 1), status: 400},
		{name: "unsigned", event: "ping", alter: func(r *http.Request) { r.Header.Del("X-Hub-Signature-256") }, status: 401},
		{name: "altered", event: "pull_request", payload: "{}", alter: func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader(opened)) }, status: 401},
		{name: "large", event: "push", alter: func(r *http.Request) { r.ContentLength = int64(len(huge)) }, status: 413},
		{name: "large, in chunks", event: "push", payload: huge, alter: func(r *http.Request) { r.ContentLength = -1 }, status: 413},
	} {
		request, _ := ghapptest.Delivery{Event: c.event, Payload: []byte(c.payload)}.Request("/webhook")
		if c.alter != nil {
			c.alter(request)
		}
		answer := httptest.NewRecorder()
		stored := 0
		ghapp.Webhook(ghapptest.WebhookSecret, func(_ context.Context, tasks []ghapp.Task) error {
			stored += len(tasks)
			if c.storeFails {
				return errors.New("disk full")
			}
			return nil
		}).ServeHTTP(answer, request)
		if answer.Code != c.status || stored != c.stored {
			t.Errorf("%s: status %d with %d stored: %s", c.name, answer.Code, stored, answer.Body)
		}
	}
}

func FuzzTasks(f *testing.F) {
	for _, event := range []string{"pull_request", "push", "check_suite", "check_run", "merge_group", "installation", "installation_repositories", "repository", "schedule"} {
		f.Add(event, opened)
		for _, action := range []string{"rerequested", "requested_action", "checks_requested", "deleted"} {
			f.Add(event, `{"action": "`+action+`", "ref": "refs/heads/a", "repositories_added": [null]}`)
		}
	}
	f.Fuzz(func(t *testing.T, event, payload string) {
		tasks, _ := ghapp.Tasks(event, "", []byte(payload))
		for _, task := range tasks {
			if task.Kind != ghapp.Forget && strings.Count(task.Repository.Name, "/") != 1 {
				t.Errorf("%+v", task)
			}
		}
	})
}
