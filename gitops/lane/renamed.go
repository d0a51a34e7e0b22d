package lane

import (
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// underTwoNames finds the files that both lanes change, and that the base renamed between their forks. It lists both names of each.
func (p *Pairs) underTwoNames(a, b *gitops.Lane) ([]string, error) {
	if a.Fork == b.Fork || a.Base.ID != b.Base.ID {
		return nil, nil
	}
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
func renamedInBase(r *gitops.Repo, lane *gitops.Lane) (map[string]string, error) {
	if lane.Fork == "" || lane.Fork == lane.Base.ID {
		return nil, nil
	}
	var paths []string
	for _, change := range lane.Changes {
		if change.Old.Exists() {
			paths = append(paths, change.Path)
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	key := append([]string{string(lane.Fork), string(lane.Base.ID)}, paths...)
	return store.Cached(r.Store, "renamed-in-base", key, func() (map[string]string, error) {
		return followRenames(r, lane.Fork, lane.Base.ID, paths)
	})
}

// followRenames asks git for renames, which is slow, only if the later commit lacks one of the paths.
func followRenames(r *gitops.Repo, from, to gitops.OID, paths []string) (map[string]string, error) {
	var missing []string
	for _, path := range paths {
		blob, err := r.FilesAt(to).Blob(path)
		if err != nil {
			return nil, err
		}
		if !blob.Exists() {
			missing = append(missing, path)
		}
	}
	followed := map[string]string{}
	if len(missing) == 0 {
		return followed, nil
	}
	renames, err := r.Renames(from, to)
	for _, path := range missing {
		if name, isRenamed := renames[path]; isRenamed {
			followed[path] = name
		}
	}
	return followed, err
}
