package lane

import (
	"maps"
	"slices"

	"gitgm/gitops"
)

// underTwoNames finds the files that both lanes change, and that the base renamed between their forks. It lists both names of each.
func (p *Pairs) underTwoNames(a, b *gitops.Lane, open []*gitops.Lane) ([]string, error) {
	if a.Fork == b.Fork || a.Base.ID != b.Base.ID {
		return nil, nil
	}
	p.lookUp.Do(func() { p.inBase = filesInBase(p.repo, a.Base.ID, append([]*gitops.Lane{a}, open...)) })
	ours, err := p.holdingOf(a).renamed()
	if err != nil {
		return nil, err
	}
	theirs, err := p.holdingOf(b).renamed()
	if err != nil {
		return nil, err
	}
	var paths []string
	for ourName, inBase := range ours {
		if gitops.HasChange(b.Changes, inBase) {
			paths = append(paths, ourName, inBase)
		}
		for theirName, alsoInBase := range theirs {
			if inBase == alsoInBase {
				paths = append(paths, ourName, theirName)
			}
		}
	}
	for theirName, inBase := range theirs {
		if gitops.HasChange(a.Changes, inBase) {
			paths = append(paths, theirName, inBase)
		}
	}
	return paths, nil
}

// renamedInBase maps each file that the lane changes, and that the base has renamed since, to its name there.
// It asks git for renames, which is slow, only if the base lacks one of those files.
func (p *Pairs) renamedInBase(lane *gitops.Lane) (map[string]string, error) {
	var missing []string
	for _, path := range filesAtStake(lane) {
		if p.inBase.base == lane.Base.ID && p.inBase.has[path] {
			continue
		}
		blob, err := p.repo.FilesAt(lane.Base.ID).Blob(path)
		if err != nil {
			return nil, err
		}
		if !blob.Exists() {
			missing = append(missing, path)
		}
	}
	if len(missing) == 0 {
		return nil, nil
	}
	renames, err := p.repo.Renames(lane.Fork, lane.Base.ID)
	maps.DeleteFunc(renames, func(oldName, _ string) bool { return !slices.Contains(missing, oldName) })
	return renames, err
}

// filesAtStake lists the files that a lane changes and that the base may have renamed since.
func filesAtStake(lane *gitops.Lane) []string {
	if lane.Fork == "" || lane.Fork == lane.Base.ID {
		return nil
	}
	var paths []string
	for _, change := range lane.Changes {
		if change.Old.Exists() {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// baseFiles has some of the files of one commit of a base.
type baseFiles struct {
	base gitops.OID
	has  map[string]bool
}

// filesInBase finds those of the lanes' files that the base still has. One entry of the
// cache grows to hold them all, so that a warm check reads no tree, however many lanes there are.
func filesInBase(r *gitops.Repo, base gitops.OID, lanes []*gitops.Lane) baseFiles {
	entry := r.Store.Cache("files-in-base", string(base))
	var known []string
	entry.Load(&known)
	has := make(map[string]bool, len(known))
	for _, path := range known {
		has[path] = true
	}
	before := len(known)
	for _, lane := range lanes {
		for _, path := range filesAtStake(lane) {
			if has[path] {
				continue
			}
			// What cannot be read is asked for again by the lane that needs it, which reports the failure.
			if blob, err := r.FilesAt(base).Blob(path); err == nil && blob.Exists() {
				has[path] = true
				known = append(known, path)
			}
		}
	}
	if len(known) > before {
		entry.Store(known)
	}
	return baseFiles{base: base, has: has}
}
