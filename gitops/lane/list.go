package lane

import "gitgm/gitops"

// List returns every worktree and branch as a lane with its name, id and base, all in List.
// Unlike Find it reads no history and no worktree, and so knows nothing of their commits, changes and states.
func List(r *gitops.Repo, base string) (*gitops.Lanes, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	f := finder{repo: r, state: state, opts: Options{All: true}}
	f.base, err = r.FindBase(base)
	if err != nil {
		return nil, err
	}
	found := &gitops.Lanes{Base: f.base, List: f.candidates()}
	for _, lane := range found.List {
		if f.isCurrent(lane) {
			found.Current = lane
		}
	}
	return found, nil
}
