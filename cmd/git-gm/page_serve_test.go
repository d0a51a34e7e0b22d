//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/inspect"
	"gitgm/gitops/gittest"
)

func serve(t *testing.T, repo gittest.Repo, env ...string) (url string, server *exec.Cmd) {
	server = exec.Command("git-gm", "serve", "--addr", "localhost:0")
	server.Dir = repo.Dir
	server.Env = slices.Concat(os.Environ(), gittest.Env(), env)
	return startAndRead(t, server, `(http://127\.0\.0\.1:\d+)/`), server
}

func TestServeIsReadOnlyAndLocal(t *testing.T) {
	t.Parallel()
	repo, _ := hostileRepo(t)
	refs := repo.Git("for-each-ref")
	url, _ := serve(t, repo)
	_, header, _ := request(t, http.MethodGet, url+"/data.json", nil)
	for _, c := range []struct {
		method, path string
		headers      []string
		status       int
		holds        string
	}{
		{"GET", "/", nil, 200, "<!doctype html>"},
		{"HEAD", "/", nil, 200, ""},
		{"GET", "/", []string{"Host", "LOCALHOST:9"}, 200, ""},
		{"GET", "/", []string{"Host", "[::1]"}, 200, ""},
		{"GET", "/data.json", nil, 200, `"name":"constructor"`},
		{"GET", "/data.json", []string{"If-None-Match", header.Get("ETag")}, 304, ""},
		{"GET", "/data.json", []string{"Host", "example.com"}, 403, "only to localhost"},
		{"GET", "/debug/lanes", []string{"Host", "127.0.0.1.example.com"}, 403, "only to localhost"},
		{"GET", "/pulse", nil, 204, ""},
		{"GET", "/debug", nil, 200, `"subsystems"`},
		{"GET", "/debug/nothing", nil, 404, `"error"`},
		{"GET", "/.git/config", nil, 404, ""},
		{"POST", "/", nil, 405, "read-only"},
		{"DELETE", "/data.json", nil, 405, "read-only"},
	} {
		status, header, text := request(t, c.method, url+c.path, nil, c.headers...)
		if status != c.status || !strings.Contains(text, c.holds) || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%+v: got %d %v %.200s", c, status, header, text)
		}
		if header.Get("Content-Type") == "application/json" && !json.Valid([]byte(text)) {
			t.Errorf("%+v: not JSON: %.200s", c, text)
		}
	}
	for _, name := range inspect.Names() {
		if status, _, text := request(t, http.MethodGet, url+"/debug/"+name, nil); status != http.StatusOK || !strings.Contains(text, `"schema": 1,`) {
			t.Errorf("/debug/%s: %d %s", name, status, text)
		}
	}
	if _, _, text := request(t, http.MethodGet, url+"/debug/plan", nil); text != string(gm(t, repo, "debug", "plan", "--format", "json")) {
		t.Errorf("/debug/plan differs from the command's: %s", text)
	}
	if now := repo.Git("for-each-ref"); now != refs {
		t.Errorf("the refs were\n%s\nand are\n%s", refs, now)
	}
}
