package policy

import (
	"errors"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestDecide(t *testing.T) {
	r := gittest.New(t)
	r.Write(".gm.yml", "wave-size: 4\nbase: main\n")
	r.Commit("settings")
	r.Write(".gm.yml", "wave-size: 5\nbase: main\n")
	head := gitops.OID(r.Git("rev-parse", "HEAD"))
	bare := t.TempDir()
	r.Git("clone", "-q", "--bare", ".", bare)

	for _, c := range []struct {
		name, dir string
		req       Request
		want      Policy
		waveSize  int
	}{
		{"a worktree goes by its file", r.Dir, Request{}, Policy{PlanBase: "main"}, 5},
		{"another base does not move the plan", r.Dir, Request{Base: "other"}, Policy{PlanBase: "main"}, 5},
		{"an audit", r.Dir, Request{Equals: true}, Policy{PlanBase: "main", Equals: true}, 5},
		{"a named commit", r.Dir, Request{SettingsFrom: head}, Policy{SettingsCommit: head, PlanBase: "main"}, 4},
		{"a bare repository goes by its base", bare, Request{}, Policy{SettingsCommit: head, PlanBase: "main"}, 4},
		{
			"pull requests", bare, Request{SettingsFrom: head, Base: "other", PullRequests: true},
			Policy{SettingsCommit: head, PlanBase: "other", Untrusted: true, Submitted: true, RankByNumber: true, Equals: true}, 4,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, settings, err := Decide(gittest.At(t, c.dir).Open(), c.req)
			if err != nil {
				t.Fatal(err)
			}
			if got != c.want || settings.WaveSize != c.waveSize {
				t.Errorf("got %+v and wave-size %d, want %+v and %d", got, settings.WaveSize, c.want, c.waveSize)
			}
		})
	}
}

func TestSettingsInConflict(t *testing.T) {
	r := gittest.New(t)
	r.Write(".gm.yml", "wave-size: 4\n")
	r.Commit("settings")
	other := r.AddWorktree("other")
	other.Write(".gm.yml", "wave-size: 5\n")
	other.Commit("theirs")
	r.Write(".gm.yml", "wave-size: 6\n")
	r.Commit("ours")
	if _, err := r.Try("merge", "other"); err == nil {
		t.Fatal("the merge had no conflict")
	}

	_, settings, err := Decide(r.Open(), Request{})
	if err != nil || settings.WaveSize != 6 {
		t.Errorf("in the merge: got %+v, %v, want HEAD's settings", settings, err)
	}
	if _, err := SettingsIn(r.Dir, nil); !errors.Is(err, ErrSettings) {
		t.Errorf("without git: got %v, want ErrSettings", err)
	}
}
