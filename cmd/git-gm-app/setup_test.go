//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gitgm/ghapp/ghapptest"
)

func TestSetupSavesSettingsThatServe(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	dir := t.TempDir()
	args := []string{"setup", "--url", "http://127.0.0.1/gm/", "--org", "team", "--data-dir", dir}
	start(t, github, nil, "setup").exits(2, "--url")
	p := start(t, github, nil, args...)
	_, page := read(http.Get(p.prints(`(http://\S+)\n`)))
	form := regexp.MustCompile(`action="(.*)\?state=(\w+)".* value="(.*?)"`).FindStringSubmatch(page)
	if form == nil || form[1] != github.URL+"/organizations/team/settings/apps/new" {
		t.Fatalf("the page:\n%s", page)
	}
	var manifest struct {
		Hook        struct{ URL string } `json:"hook_attributes"`
		Redirect    string               `json:"redirect_url"`
		Permissions map[string]string    `json:"default_permissions"`
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(form[3])), &manifest); err != nil || manifest.Hook.URL != "http://127.0.0.1/gm/webhook" ||
		fmt.Sprint(manifest.Permissions) != "map[checks:write contents:read merge_queues:read metadata:read pull_requests:read]" {
		t.Fatalf("the manifest: %+v, %v", manifest, err)
	}
	for _, step := range []struct {
		code, state string
		status      int
	}{{ghapptest.ManifestCode, "other", 403}, {"wrong", form[2], 502}, {ghapptest.ManifestCode, form[2], 200}} {
		if status, body := read(http.Get(manifest.Redirect + "?code=" + step.code + "&state=" + step.state)); status != step.status {
			t.Fatalf("%+v got %d: %s", step, status, body)
		}
	}
	p.exits(0, "/installations/new")
	start(t, github, nil, args...).exits(2, "exists")

	for _, name := range []string{"git-gm-app.env", "private-key.pem"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Fatalf("%s: %v, %v", name, info, err)
		}
	}
	settings, _ := os.ReadFile(filepath.Join(dir, "git-gm-app.env"))
	repo := newRepo(github, 7, "team/shop")
	n := (&node{github: github, env: strings.Fields(string(settings))}).serve(t)
	n.deliver(repo.Propose("one", "a", "1\n"))
	eventually(t, "the queue to empty", n.idle)
	wantOneSet(t, repo)
}
