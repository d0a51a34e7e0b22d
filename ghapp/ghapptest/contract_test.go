package ghapptest

import (
	"net/http/httptest"
	"strings"
	"testing"
)

// The App's tests lean on the contract, so it must be able to say no.
func TestTheContractRefuses(t *testing.T) {
	c := New(t).contract
	const create, list = "POST /repos/{owner}/{repo}/check-runs", "GET /repos/{owner}/{repo}/pulls"
	annotation := `{"path": "a", "start_line": 1, "end_line": 1, "annotation_level": "notice", "message": "m"}`
	annotated := func(n int) string {
		return `{"name": "n", "head_sha": "h", "output": {"title": "t", "summary": "s", "annotations": [` + strings.Repeat(annotation+",", n-1) + annotation + `]}}`
	}
	for _, test := range []struct {
		route, query, body string
		valid              bool
	}{
		{create, "", annotated(50), true},
		{create, "", annotated(51), false},
		{create, "", `{"name": "n"}`, false},
		{create, "", `{"name": "n", "head_sha": "h", "conclusion": "green"}`, false},
		{list, "state=open&per_page=100", "", true},
		{list, "state=merged", "", false},
		{list, "perpage=1", "", false},
		{"GET /repos/{owner}/{repo}/nothing", "", "", false},
	} {
		if err := c.checkRequest(test.route, httptest.NewRequest("GET", "/?"+test.query, nil), []byte(test.body)); (err == nil) != test.valid {
			t.Errorf("%s %s %.60s: %v", test.route, test.query, test.body, err)
		}
	}
	if _, err := c.reply(list, 200, []object{{"number": "one"}}); err == nil {
		t.Error("a reply with a wrong type passes")
	}
	if _, err := c.payload("push", object{"ref": 1}); err == nil {
		t.Error("a payload with a wrong type passes")
	}
}
