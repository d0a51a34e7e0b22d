package gates_test

import (
	"testing"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/lane"
)

func TestPullRequestIsNotJudgedByTheWorktree(t *testing.T) {
	r := gittest.New(t)
	r.Write(".gm.yml", "profile: strict\n")
	r.Commit("settings")
	base := gitops.OID(r.Git("rev-parse", "HEAD"))
	r.Git("switch", "-c", "lax")
	r.Write(".gm.yml", "profile: standard\n")
	r.Commit("relax")
	r.Write(".prd", `{"items": [{"id": "all", "subject": "Anything", "files": ["**"]}]}`)
	pull := lane.Spec{Name: "#1", Branch: "lax", Head: gitops.OID(r.Git("rev-parse", "HEAD")), Pull: gitops.Pull{Number: 1}}
	opts := gates.Options{Dir: r.Dir, Env: gittest.Env(), Base: "main", PullRequests: []lane.Spec{pull}}

	if project, err := gates.Open(t.Context(), opts); err == nil {
		project.Close()
		t.Error("it opened with no commit to take the settings from")
	}

	opts.SettingsFrom = base
	project, err := gates.Open(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	if !project.Config().Strict() {
		t.Error("the pull request's settings count")
	}
	if onDisk, err := project.Plans().Written(); err != nil || len(onDisk.Items) != 1 {
		t.Fatalf("the worktree's plan: got %+v, %v, want one item", onDisk, err)
	}
	subject, err := project.Subject(gates.CheckOptions{Lane: pull.Name})
	if err != nil {
		t.Fatal(err)
	}
	if plan, err := subject.Plan(); err != nil || len(plan.Items) > 0 {
		t.Errorf("got the plan %+v, %v, want the base's, which is empty", plan, err)
	}
}
