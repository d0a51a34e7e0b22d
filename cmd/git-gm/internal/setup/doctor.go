package setup

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/hooks"
	"gitgm/gitops/shellword"
)

// Health is how one part of the set-up stands.
type Health string

// The healths. Only Broken fails the diagnosis.
const (
	Sound  Health = "ok"
	Doubt  Health = "warning"
	Broken Health = "error"
)

// Check is one thing that the doctor looked at.
type Check struct {
	Name    string    `json:"name"`
	Health  Health    `json:"status"`
	Message string    `json:"message"`
	Next    step.Step `json:"next"`
}

// Diagnosis is all that the doctor found.
type Diagnosis struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

// Diagnose examines git, the repository, the settings and the hooks. It fails only when there is no repository to look at.
func Diagnose(ctx context.Context) (*Diagnosis, error) {
	version, err := gitops.Version(ctx)
	if err != nil && version == "" {
		return nil, err
	} else if err != nil {
		return &Diagnosis{Checks: []Check{{"git", Broken, err.Error(), step.Say("install a newer git")}}}, nil //nolint:nilerr // It is the diagnosis.
	}
	repo, err := gitops.Open(ctx, gitops.OpenOptions{})
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	s, err := newSite(repo)
	if err != nil {
		return nil, err
	}
	checks := slices.Concat([]Check{{"git", Sound, version, step.Step{}}, checkProgram()}, checkProject(ctx),
		s.checkState(), s.checkGitHooks(), s.checkAgents(), s.checkFailures())
	return &Diagnosis{OK: !slices.ContainsFunc(checks, func(c Check) bool { return c.Health == Broken }), Checks: checks}, nil
}

func checkProgram() Check {
	found, err := exec.LookPath("git-gm")
	if err != nil {
		return Check{"program", Doubt, `git-gm is not on the PATH, so "git gm" and agents' hooks do not find it`,
			step.Program("export").Shell("PATH=" + shellword.Quote(filepath.Dir(ownPath())) + `:"$PATH"`)}
	}
	return Check{"program", Sound, found, step.Step{}}
}

func checkProject(ctx context.Context) []Check {
	project, err := gates.Open(ctx, gates.Options{})
	if err != nil {
		return []Check{{"settings", Broken, err.Error(), step.Say("mend .gm.yml; until then no gate runs")}}
	}
	defer project.Close()
	checks := []Check{{"settings", Sound, "profile " + project.Config().Profile, step.Step{}}}
	if err := project.Inputs().Plans.PassedOver(); err != nil {
		checks = append(checks, Check{"plan", Broken, "plan in .gm.yml names no one plan", step.GM("plan", "list")})
	}
	lanes, err := project.Lanes()
	if err != nil {
		return append(checks, Check{"lanes", Broken, err.Error(), step.Join(step.Git("fetch"), step.Say(", or set base in .gm.yml"))})
	}
	checks = append(checks, Check{"lanes", Sound, phrase.Count(len(lanes.List), "lane") + " on " + lanes.Base.Name, step.Step{}})
	checks = append(checks, checkOwnBases(project.Repo(), lanes)...)
	if project.Repo().Root == "" {
		return checks
	}
	// What keeps a gate from judging, such as a shallow clone or an unreadable plan, is a fault of the set-up.
	result, err := project.Check(gates.CheckOptions{})
	if err != nil {
		return append(checks, Check{"gates", Broken, err.Error(), step.Step{}})
	}
	for _, finding := range result.Findings {
		if gate, ok := strings.CutSuffix(finding.Rule, "/incomplete"); ok {
			check := Check{gate, Broken, finding.Message, finding.Next}
			if check.Next.Equal(step.GM("doctor")) {
				check.Next = step.Step{}
			}
			checks = append(checks, check)
		}
	}
	return checks
}

// checkOwnBases finds each gm-base that names nothing. The gates pass over that, since a stack's lower branch is deleted once it lands.
func checkOwnBases(repo *gitops.Repo, lanes *gitops.Lanes) (checks []Check) {
	config := repo.Config()
	for _, lane := range lanes.List {
		key := "branch." + lane.Branch + ".gm-base"
		if name := config.Get(key); name != "" {
			if _, err := repo.FindBase(name); err != nil {
				checks = append(checks, Check{"lanes", Doubt,
					fmt.Sprintf("%s is %s, which does not exist, so %s is measured from %s", key, name, lane.Name, lane.Base.Name),
					step.Say("correct it").Or(step.Git("config", "--unset", key))})
			}
		}
	}
	return checks
}

func (s *site) checkState() []Check {
	dir := s.repo.Store.StateDir()
	for !exists(dir) {
		dir = filepath.Dir(dir)
	}
	probe, err := os.CreateTemp(dir, ".gm-*")
	if err != nil {
		return []Check{{"state", Broken, fmt.Sprintf("cannot write to %s, so agents' stops are not held: %v", s.shown(dir), err),
			step.Say("make it a folder that you can write to")}}
	}
	_ = probe.Close()
	_ = os.Remove(probe.Name())
	return nil
}

func (s *site) checkGitHooks() []Check {
	var checks []Check
	for _, w := range s.worktrees {
		if fault := s.hookFault(w); fault != "" {
			checks = append(checks, Check{"git hook", Broken, fmt.Sprintf("commits in %s are not checked: %s", w.Path, fault), step.GM("init")})
		} else if name := s.unforwarded(w); name != "" {
			checks = append(checks, Check{"git hook", Broken, "your " + name + " hook is newer than git gm's forwarders, and does not run", step.GM("init")})
		}
	}
	switch {
	case len(checks) == 0:
		return []Check{{"git hook", Sound, "runs in " + phrase.Count(len(s.worktrees), "worktree"), step.Step{}}}
	case len(checks) == len(s.worktrees) && !exists(s.installedMark()) && !strings.Contains(read(filepath.Join(s.ownHooks(), "pre-commit")), beginMark):
		return []Check{{"git hook", Doubt, "not installed, so commits are not checked", step.GM("init")}}
	}
	return checks
}

// hookFault follows the way from a commit in a worktree to the gates, and says where it breaks.
func (s *site) hookFault(w gitops.Worktree) string {
	dir, err := hooks.Dir(s.repo, w)
	if err != nil {
		return err.Error()
	}
	hook := filepath.Join(dir, "pre-commit")
	content := read(hook)
	if legacy := filepath.Join(dir, legacyName); isFramework(content) && isExecutable(hook) && strings.Contains(read(legacy), callMark) {
		hook = legacy
		content = read(legacy)
	}
	switch {
	case !exists(hook) && dir != s.ownHooks():
		return "core.hooksPath sends git to " + dir + ", which has no pre-commit hook"
	case !exists(hook):
		return s.shown(hook) + " is missing"
	case !isExecutable(hook):
		return s.shown(hook) + " is not executable"
	case isFramework(content) && frameworkRunsGates(w.Path):
		return ""
	case isLefthook(content) && !lefthookRunsGates(w.Path):
		return "lefthook runs the hooks, and has no job for git gm there"
	case isLefthook(content):
		content = read(filepath.Join(s.repo.CommonDir, lefthookScript))
	case filepath.Base(dir) == "_": // husky's stubs run the scripts one folder up
		content = read(filepath.Join(dir, "..", "pre-commit"))
	}
	if !strings.Contains(content, callMark) && !strings.Contains(content, "gm check") {
		return s.shown(hook) + " does not call git gm"
	}
	return goneProgram(content)
}

// goneProgram says so if a script's git-gm can no longer be found.
func goneProgram(script string) string {
	_, rest, recorded := strings.Cut(script, "|| git_gm='")
	path, _, _ := strings.Cut(rest, "'\n")
	path = strings.ReplaceAll(path, `'\''`, "'")
	if _, err := exec.LookPath("git-gm"); err == nil || !recorded || isExecutable(path) {
		return ""
	}
	return path + " is gone, and git-gm is not on the PATH"
}

// unforwarded names a hook of the user's that came after the forwarders, and has none.
func (s *site) unforwarded(w gitops.Worktree) string {
	if !s.isForwarded(w) {
		return ""
	}
	users, err := s.usersHooks(w)
	if err != nil {
		return "" // isForwarded has just read the same config
	}
	for _, name := range rareHooksIn(users) {
		if !exists(filepath.Join(s.forwarders(), name)) {
			return name
		}
	}
	return ""
}
