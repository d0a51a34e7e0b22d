package land

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/landable"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
)

// target is the base, as the clone and its remote have it at one moment.
type target struct {
	// Base is the remote's branch, or the local one where no remote has it.
	gitops.Base
	remote string
	// local is where the local branch stands, if there is one.
	local gitops.OID
	// held is the local branch's newest commit that only landings lead to, if the remote lacks it.
	held gitops.OID
	// private counts the local branch's further commits that the remote lacks. Nobody has asked to publish those.
	private int
	// records say what has landed in the remote's branch, and in the local one as far as held.
	records []landed.Record
}

// locateTarget finds the base and its remote, and reads none of its history.
func locateTarget(repo *gitops.Repo, name string) (target, error) {
	base, err := repo.FindBase(name)
	switch {
	case err != nil:
		return target{}, err
	case base.ID == "":
		return target{}, fmt.Errorf("%s has no commit yet, so there is nothing to merge into", base.Name)
	case base.Branch == "":
		return target{Base: base}, nil
	}
	t := target{Base: base}
	if base.IsLocal() {
		remote := repo.Config().PushRemote(base.Branch)
		if copied, err := repo.FindBase(gitops.RemotePrefix + remote + "/" + base.Branch); err == nil && remote != "" {
			t.Base = copied
		}
	}
	if !t.IsLocal() {
		t.remote = strings.TrimSuffix(t.Name, "/"+t.Branch)
	}
	return t, nil
}

// findTarget reads the base as this clone has it now.
func findTarget(repo *gitops.Repo, name string) (target, error) {
	t, err := locateTarget(repo, name)
	if err != nil || t.Branch == "" {
		return t, err
	}
	t.local, err = repo.ListedRef(gitops.LocalPrefix + t.Branch)
	if err != nil {
		return t, err
	}
	t.records, err = landed.Records(repo, t.ID)
	if err != nil || t.local == "" || t.local == t.ID {
		return t, err
	}
	return t, t.readUnpushed(repo)
}

// readUnpushed tells the landings of a "land --no-push" from the commits that a person made on the branch.
func (t *target) readUnpushed(repo *gitops.Repo) error {
	commits, err := repo.RevList(gitops.RevListRequest{Heads: []gitops.OID{t.local}, Excluded: []gitops.OID{t.ID}, FirstParent: true})
	if err != nil {
		return err
	}
	var ids []gitops.OID
	for _, commit := range commits {
		ids = append(ids, commit.ID)
	}
	t.private = len(ids)
	authorships, err := repo.Authorships(ids)
	// An amended commit keeps its trailer, and no gate has seen it.
	landedAt := reflog.OfBranch(repo, t.Branch).MovesBy(reflogAction)
	var records []landed.Record
	for i, id := range slices.Backward(ids) {
		record, isLanding := landed.RecordIn(id, authorships[id].Message)
		if !isLanding {
			break
		}
		records = append(records, record)
		if landedAt[id] {
			t.held = id
			t.private = i
			t.records = append(t.records, records...)
			records = nil
		}
	}
	return err
}

// keepLocal makes all of the local branch a part of the base, for a landing that publishes nothing.
func (t *target) keepLocal(repo *gitops.Repo) error {
	if t.private == 0 {
		return nil
	}
	t.held = t.local
	records, err := landed.Records(repo, t.local)
	t.records = append(t.records, records...)
	return err
}

// isRecorded reports whether a lane has landed as it stands.
func (t *target) isRecorded(lane *gitops.Lane) bool {
	return slices.ContainsFunc(t.records, func(record landed.Record) bool { return record.Head == lane.Head })
}

// hasLanded reports whether a lane of some name has landed lately.
func (t *target) hasLanded(name string) bool {
	return slices.ContainsFunc(t.records, func(record landed.Record) bool { return record.Lane == name })
}

// open opens the project with all lanes, against this base and under its settings.
func (t *target) open(ctx context.Context, repo *gitops.Repo) (*gates.Project, error) {
	opts := gates.Options{Dir: repo.Root, Base: t.Name, AllLanes: true, SettingsFrom: landable.SettingsFrom(repo, t.ID)}
	if repo.Root == "" {
		opts.Dir = repo.GitDir
	}
	if !t.IsLocal() && t.Branch != "" {
		opts.Base = gitops.RemotePrefix + t.Name
	}
	project, err := gates.Open(ctx, opts)
	if errors.Is(err, gates.ErrSettings) && opts.SettingsFrom != "" {
		mend := step.Say("mend it on %s with plain git: nothing can be judged until then", t.Branch)
		return nil, fmt.Errorf("in %s, %w\n%s", t.Name, err, mend.Line())
	}
	return project, err
}
