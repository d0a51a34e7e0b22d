package ghapp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gitgm/ghapp"
	"gitgm/ghapp/ghapptest"
)

// essentials are the only keys that a sparse host sends in its answers.
var essentials = strings.Fields("token expires_at number head base sha ref check_runs id name status external_id")

func pare(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = pare(value[i])
		}
	case map[string]any:
		for key, child := range value {
			value[key] = pare(child)
			if !slices.Contains(essentials, key) {
				delete(value, key)
			}
		}
	}
	return value
}

// behindGateway points the App at a host with the API at its root and git under
// /git. It pares the answers, and has no requests that match a pattern.
func (s *site) behindGateway(missing string) (address string) {
	target, _ := url.Parse(s.github.URL)
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			if path, isGit := strings.CutPrefix(r.In.URL.Path, "/git/"); isGit {
				r.Out.URL.Path = "/" + path
			} else {
				r.Out.URL.Path = "/api/v3" + path
			}
		},
		ModifyResponse: func(r *http.Response) error {
			var value any
			if r.Header.Get("Content-Type") == "application/json" && json.NewDecoder(r.Body).Decode(&value) == nil {
				text, _ := json.Marshal(pare(value))
				r.Body.Close()
				r.Header.Del("Content-Length")
				r.Body = io.NopCloser(bytes.NewReader(text))
				r.ContentLength = int64(len(text))
			}
			return nil
		},
	}
	absent := regexp.MustCompile(`^\w+ /(api|team)/|` + missing)
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if absent.MatchString(r.Method + " " + r.URL.Path) {
			http.NotFound(w, r)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	s.t.Cleanup(gateway.Close)
	s.connect(gateway.URL)
	return gateway.URL
}

func (s *site) bareEvent(number int, cloneURL string) ghapptest.Delivery {
	return ghapptest.Delivery{Event: "pull_request", Payload: fmt.Appendf(nil, `{"action": "synchronize", "number": %d, "installation": {"id": 7},
		"repository": {"id": %d, "name": "shop", "owner": {"login": "team"}, "clone_url": %q}}`, number, s.ID, cloneURL)}
}

func TestASparseHostIsEnough(t *testing.T) {
	s := newSite(t)
	clone := s.behindGateway(`^GET .*/pulls/\d|^PATCH `) + "/git/team/shop.git"
	// A failure of the very first request must not pass for an uninstall.
	calls := 0
	s.github.Fail(func(string) *ghapptest.Fault {
		calls++
		if calls == 1 {
			return &ghapptest.Fault{Status: 502}
		}
		return nil
	})
	s.Propose("one", "a", lines(3, "1"))
	s.Propose("two", "a", lines(3, "2"))
	s.Git("update-ref", "-d", "refs/pull/2/head")
	s.deliver(s.bareEvent(2, clone))
	s.want(1, "")
	s.want(2, "overlap=neutral")

	s.Push(1, s.CommitOn("one", "main", "a", lines(9, "1")))
	s.deliver(s.bareEvent(1, ""))
	s.says(2, "overlap", "overlap/file")
	s.memory.state = nil
	if writes := s.deliver(s.bareEvent(2, clone)); writes != 0 {
		t.Errorf("%d writes", writes)
	}
	s.Close(1)
	s.deliver(s.bareEvent(1, ""))
	s.want(2, "")
}

func TestChecksAreWrittenWhereTheyCannotBeListed(t *testing.T) {
	s := newSite(t)
	clone := s.behindGateway(`^GET .*/check-runs`) + "/git/team/shop.git"
	s.Propose("one", "a", "1\n")
	if first, again := s.deliver(s.bareEvent(1, clone)), s.deliver(s.bareEvent(1, clone)); first != 4 || again != 0 {
		t.Errorf("%d and %d writes", first, again)
	}
}

func TestAnUnnamedRemovalForgetsNoOtherRepository(t *testing.T) {
	payload := `{"action": "removed", "installation": {"id": 7}, "repositories_removed": [{"full_name": "team/shop"}]}`
	if tasks, err := ghapp.Tasks("installation_repositories", "", []byte(payload)); err == nil {
		t.Errorf("%+v", tasks)
	}
}
