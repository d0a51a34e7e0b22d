// Package policy works out, when a project is opened, whose settings and plan count and how lanes are treated.
// Gates read the answers, and so need not know whether they run in a terminal, in a run or for a pull request.
package policy

import (
	"cmp"
	"errors"

	"gitgm/gates/internal/config"
	"gitgm/gitops"
	"gitgm/gitops/binding"
)

// Policy is the terms on which one project's lanes are judged.
type Policy struct {
	// SettingsCommit holds the .gm.yml that counts. It is empty when a worktree's file does.
	SettingsCommit gitops.OID
	// PlanBase names the branch whose plan all lanes share. When empty it is the usual base.
	PlanBase string
	// InRun is set when the project was opened in a worktree of a run, whose settings and plan then count.
	InRun bool
	// Untrusted lanes may be anyone's, so nothing in one may excuse it: the attributes are its base's,
	// and the plan is that of SettingsCommit.
	Untrusted bool
	// Submitted lanes were pushed by their authors and put up for merging. Nothing is left for us to push.
	Submitted bool
	// RankByNumber puts the lower-numbered pull request first, where claims do not decide.
	RankByNumber bool
	// Equals ranks a branch with no worktree and no claim like any other lane.
	Equals bool
}

// Request is what the caller that opens a project has a say in.
type Request struct {
	// SettingsFrom is the commit whose .gm.yml counts, if not the usual one.
	SettingsFrom gitops.OID
	// Base overrides the base that the settings name.
	Base string
	// PullRequests is set when every lane is one. It needs SettingsFrom.
	PullRequests bool
	// Equals asks for Policy.Equals. Pull requests always rank so.
	Equals bool
	// RuleIDs are the rules that the settings may name.
	RuleIDs []string
}

// errNoTrustedCommit keeps a pull request that is checked out from being judged by its own settings.
var errNoTrustedCommit = errors.New("pull requests need the commit of the base whose settings and plan count")

// Decide returns the policy, and the settings as they count under it.
func Decide(repo *gitops.Repo, req Request) (Policy, *config.Config, error) {
	if req.PullRequests && req.SettingsFrom == "" {
		return Policy{}, nil, errNoTrustedCommit
	}
	run, inRun := binding.OfWorktree(repo.GitDir)
	p := Policy{
		SettingsCommit: req.SettingsFrom,
		InRun:          inRun,
		Untrusted:      req.PullRequests,
		Submitted:      req.PullRequests,
		RankByNumber:   req.PullRequests,
		Equals:         req.PullRequests || req.Equals,
	}
	isBare := repo.Root == ""
	if isBare && p.SettingsCommit == "" {
		base, err := repo.FindBase("")
		if err != nil {
			return Policy{}, nil, unreadable(err)
		}
		p.SettingsCommit = base.ID
	}

	var file settingsFile
	if isBare || p.SettingsCommit != "" {
		file = readCommit(repo, p.SettingsCommit)
	} else {
		file = readWorktree(run.SettingsDir(repo.Root)).orLastCommitted(repo)
	}
	settings, err := file.parse(req.RuleIDs)
	if err != nil {
		return Policy{}, nil, err
	}
	if inRun && req.SettingsFrom == "" {
		settings.Push = run.Push
	}

	// A run overrides the base with its integration branch, which is no home of the plan.
	p.PlanBase = settings.Base
	settings.Base = cmp.Or(req.Base, settings.Base)
	if isBare {
		p.PlanBase = settings.Base
	}
	return p, settings, nil
}
