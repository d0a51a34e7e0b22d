package ghapp

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

// pullsPerPage is how many single requests are worth one page of the list, which is far heavier.
const pullsPerPage = 5

// learn brings the open pull requests up to date, and marks those that the tasks ask about.
func (p *pass) learn() error {
	named := map[int]bool{}
	unknownHead := false
	p.github.OfferCloneURL(p.state.CloneURL)
	for _, task := range p.tasks {
		p.github.OfferCloneURL(task.CloneURL)
		if task.Kind == PullChanged {
			named[task.Number] = true
		}
		if task.Kind == HeadPushed || task.Kind == Rerun {
			unknownHead = unknownHead || len(p.state.withHead(gitops.OID(task.Head))) == 0
		}
	}
	var err error
	pages := 1 + len(p.state.Pulls)/api.PageSize
	if !p.state.Listed || p.has(Refresh) || len(named) > pages*pullsPerPage {
		err = p.learnAll(named)
	} else {
		err = p.learnEach(slices.Sorted(maps.Keys(named)))
		if err == nil && unknownHead {
			err = p.learnRecent()
		}
	}
	for i := 0; err == nil && i < len(p.tasks); i++ {
		err = p.mark(p.tasks[i])
	}
	if err == nil && p.job != nil {
		p.recallJobs()
	}
	p.state.CloneURL = p.github.OfferedCloneURL()
	return err
}

func (p *pass) learnAll(named map[int]bool) error {
	open, err := p.github.OpenPulls(p.ctx)
	if err != nil {
		return err
	}
	// The list slips past a pull request when another closes between two pages, so absence proves nothing.
	unseen := maps.Clone(named)
	for number := range p.state.Pulls {
		unseen[number] = true
	}
	for _, pull := range open {
		p.state.record(pull)
		delete(unseen, pull.Number)
	}
	p.state.Listed = true
	return p.learnEach(slices.Sorted(maps.Keys(unseen)))
}

func (p *pass) learnEach(numbers []int) error {
	listed := sync.OnceValues(func() ([]pullcheck.Pull, error) { return p.github.OpenPulls(p.ctx) })
	for _, number := range numbers {
		pull, open, err := p.github.Pull(p.ctx, number)
		// Dropping an open one would leave it without checks, so the list must agree.
		if errors.Is(err, api.ErrUnknown) {
			var all []pullcheck.Pull
			all, err = listed()
			if i := slices.IndexFunc(all, func(pull pullcheck.Pull) bool { return pull.Number == number }); i >= 0 {
				pull = all[i]
				open = true
			} else if err == nil {
				p.log.Info("GitHub has no such open pull request", "number", number)
			}
		}
		switch {
		case err != nil:
			return err
		case open:
			p.state.record(pull)
		default:
			p.state.remove(number)
		}
	}
	return nil
}

func (p *pass) learnRecent() error {
	recent, err := p.github.RecentPulls(p.ctx)
	for _, pull := range recent {
		p.state.record(pull)
	}
	return err
}

// mark notes what one task asks of the pull requests that it names.
func (p *pass) mark(task Task) error {
	named := p.state.where(func(pull *pull) bool {
		return pull.Number == task.Number || task.Kind != PullChanged && string(pull.Head) == task.Head
	})
	for _, pull := range named {
		if pull.Shown == "" {
			pull.Due = true
			pull.Changed = true
		}
		if task.Kind == Rerun {
			pull.Due = true
			pull.Changed = true
			pull.Round = task.Delivery
		}
	}
	switch {
	case task.Kind == Allow:
		return p.allow(task, named)
	case task.Kind == PullChanged && p.job != nil:
		p.job.recallErr = p.recall(task)
	case task.Kind == BranchMoved && p.job != nil:
		p.state.Bases[task.Branch] = gitops.OID(task.Before)
	}
	return nil
}

// allow lets count the waivers that the button was shown for, and no later ones.
func (p *pass) allow(task Task, pulls []*pull) error {
	pulls = slices.DeleteFunc(pulls, func(pull *pull) bool { return len(pull.Offers[task.Button]) == 0 })
	if len(pulls) == 0 {
		return nil
	}
	trusted, err := p.github.MayWrite(p.ctx, task.Sender)
	if err != nil {
		return err
	}
	p.log.Info("Allow was pressed", "head", task.Head, "by", task.Sender, "counts", trusted)
	if !trusted {
		return nil
	}
	for _, pull := range pulls {
		pull.Due = true
		if pull.Allowed == nil {
			pull.Allowed = map[string]string{}
		}
		for _, waiver := range pull.Offers[task.Button] {
			pull.Allowed[waiver] = task.Sender
		}
	}
	return nil
}

// recall stands in for memory: a pull request's last checks say which others it touched.
func (p *pass) recall(task Task) error {
	last := task.Before
	if last == "" {
		last = task.Head
	}
	if last == "" {
		return nil
	}
	summaries, err := p.github.Summaries(p.ctx, gitops.OID(last))
	for _, summary := range summaries {
		p.state.makeDue(pullcheck.TouchedIn(summary))
	}
	return err
}
