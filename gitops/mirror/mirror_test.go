package mirror_test

import (
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gitgm/gitops/gittest"
	"gitgm/gitops/gittest/githttp"
	"gitgm/gitops/mirror"
)

func TestMirrorFollowsItsSource(t *testing.T) {
	origin := gittest.New(t)
	origin.Commit("first")
	origin.Git("branch", "topic")
	origin.Git("update-ref", "refs/notes/gm", "HEAD")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "right" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		githttp.Handler(origin.Dir).ServeHTTP(w, r)
	}))
	defer server.Close()
	copied, err := mirror.Open(t.Context(), filepath.Join(t.TempDir(), "m.git"))
	if err != nil {
		t.Fatal(err)
	}
	wanted := map[string]string{"refs/m/main": "refs/heads/main", "refs/m/topic": "refs/heads/topic", "refs/notes/gm*": "refs/notes/gm*"}
	source := mirror.Source{URL: server.URL + "/.git", User: "u", Password: "wrong"}
	if err := copied.Fetch(source, wanted); !errors.Is(err, mirror.ErrRefused) {
		t.Fatalf("with a wrong password: %v", err)
	}
	source.Password = "right"
	fetch := func(want ...string) {
		t.Helper()
		err := copied.Fetch(source, wanted)
		refs, _ := copied.Refs()
		if got := slices.Sorted(maps.Keys(refs)); err != nil || !slices.Equal(got, want) || string(refs["refs/m/main"]) != origin.Git("rev-parse", "HEAD") {
			t.Fatalf("got %v, %v; want %v", refs, err, want)
		}
	}
	fetch("refs/m/main", "refs/m/topic", "refs/notes/gm")

	// A force-push, two deletions, and the lock of a git that was killed.
	origin.Git("commit", "-q", "--amend", "--allow-empty", "-m", "again")
	origin.Git("branch", "-D", "topic")
	origin.Git("update-ref", "-d", "refs/notes/gm")
	gittest.At(t, copied.Dir()).Write("refs/m/main.lock", "")
	fetch("refs/m/main")

	if copied.Damaged() {
		t.Error("a sound mirror counts as damaged")
	}
	head := origin.Git("rev-parse", "HEAD")
	if err := os.Remove(filepath.Join(copied.Dir(), "objects", head[:2], head[2:])); err != nil || !copied.Damaged() {
		t.Errorf("a lost commit goes unnoticed (%v)", err)
	}
}
