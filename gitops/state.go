package gitops

import "golang.org/x/sync/errgroup"

// State is the three listings that most questions about a repository start from.
// Code that needs them in several places loads them once, handles the one error, and passes the State down.
type State struct {
	Config    Config
	Refs      Refs
	Worktrees Worktrees
}

// State loads the listings side by side. They are remembered until Refresh.
func (r *Repo) State() (State, error) {
	var state State
	var loads errgroup.Group
	loads.Go(func() (err error) {
		state.Config, err = r.config()
		return err
	})
	loads.Go(func() (err error) {
		state.Refs, err = r.refs()
		return err
	})
	loads.Go(func() (err error) {
		state.Worktrees, err = r.worktrees()
		return err
	})
	err := loads.Wait()
	return state, err
}
