package runner

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

const (
	// rivalPoll is how often a run looks at the items that another run has.
	rivalPoll = 200 * time.Millisecond
	// maxRefusals bounds how often a start that lost a race is tried again.
	maxRefusals = 3
)

// scheduler starts each item as soon as it can, and does not wait for the rest of a wave. One goroutine owns it.
type scheduler struct {
	*run
	flying   map[string]*job
	done     chan *job
	outcomes map[string]Outcome
	// obstacles say why items could not start, and refusals count those that start refused.
	obstacles map[string]string
	refusals  map[string]int
	// unsure is set when it is worth looking again although no job has ended.
	unsure bool
	// cleared holds the jobs whose lanes are removed in the background, and clearing waits for that.
	cleared  []*job
	clearing sync.WaitGroup
}

// executePlan runs the plan at home until nothing more can start.
func (r *run) executePlan() (outcomes []Outcome, err error) {
	s := &scheduler{
		run: r, flying: map[string]*job{}, done: make(chan *job), outcomes: map[string]Outcome{},
		obstacles: map[string]string{}, refusals: map[string]int{},
	}
	for ended := (*job)(nil); ; {
		s.unsure = false
		if !r.stopped() {
			// A plan that cannot be read for a moment, while the user edits it, must not cost the agents at work.
			err = s.launch()
			if err != nil && len(s.flying) > 0 {
				r.notice("no further item starts while this lasts: %v", err)
			}
		}
		if ended != nil {
			s.clearAway(ended)
		}
		if len(s.flying) == 0 && !s.unsure {
			break
		}
		ended = s.wait()
	}
	s.clearing.Wait()
	for _, j := range s.cleared {
		s.outcomes[j.item.ID] = j.Outcome
	}
	if err != nil && !r.stopped() {
		return nil, err
	}
	err = r.look(r.home, func(p *gates.Project) (err error) { outcomes, err = s.results(p); return err })
	return outcomes, err
}

// clearAway removes a job's lane in the background, since that may wait for a remote.
func (s *scheduler) clearAway(j *job) {
	s.outcomes[j.item.ID], s.cleared = j.Outcome, append(s.cleared, j)
	s.clearing.Go(j.clearAway)
}

func (s *scheduler) wait() *job {
	var again <-chan time.Time
	if s.unsure {
		again = time.After(rivalPoll)
	}
	select {
	case j := <-s.done:
		delete(s.flying, j.item.ID)
		s.outcomes[j.item.ID] = j.Outcome
		return j
	case <-again:
		return nil
	}
}

// view is what one look shows of the work.
type view struct {
	*gates.Project
	plan    *prd.Plan
	terms   prd.WaveOptions
	claims  map[string]claims.Claim
	feeders map[string]*gitops.Lane
	// running holds the items that any lane is at work on.
	running []string
	// unlock is set while the claims are locked, and as the view shows them.
	unlock func()
}

// release lets other starts go on. It comes before any start that takes a look of its own.
func (v *view) release() {
	if v.unlock != nil {
		v.unlock()
		v.unlock = nil
	}
}

func (s *scheduler) viewOf(p *gates.Project) (v *view, err error) {
	v = &view{Project: p, terms: p.Config().WaveOptions(), claims: map[string]claims.Claim{}}
	v.terms.AssumeIndependent = s.AssumeIndependent
	if v.plan, err = p.Plan(); err != nil {
		return nil, err
	}
	claims, err := p.Claims().All()
	if err != nil {
		return nil, err
	}
	for _, claim := range claims {
		if claim.Lapsed == "" {
			v.claims[claim.Item] = claim
		}
	}
	for _, item := range v.plan.Items {
		if _, claimed := v.claims[item.ID]; !item.Done() && (claimed || s.flying[item.ID] != nil) {
			v.running = append(v.running, item.ID)
		}
	}
	v.feeders, err = lane.OfRun(p.Repo(), s.Into)
	return v, err
}

// launch starts all that can start now, in the order of the waves.
func (s *scheduler) launch() error {
	unlock, err := workflow.LockClaims(s.repo)
	if err != nil {
		return err
	}
	unlock = sync.OnceFunc(unlock)
	defer unlock()
	return s.look(s.home, func(p *gates.Project) error {
		v, err := s.viewOf(p)
		if err != nil {
			return err
		}
		v.unlock = unlock
		return s.launchFrom(v)
	})
}

func (s *scheduler) launchFrom(v *view) error {
	s.sweep(v)
	for _, id := range slices.Concat(v.plan.Waves(v.terms).Waves...) {
		if len(s.flying) >= v.terms.Size || s.stopped() || s.misstarted.Load() {
			break
		}
		if _, ended := s.outcomes[id]; ended || s.flying[id] != nil || len(v.plan.Waiting(id)) > 0 {
			continue
		}
		s.obstacles[id] = v.crowding(id)
		if s.obstacles[id] == "" {
			item, _ := v.plan.Item(id)
			if err := s.tryItem(v, item); err != nil {
				return err
			}
		}
	}
	return nil
}

// crowding says which work in progress keeps an item from starting.
func (v *view) crowding(id string) string {
	if slices.Contains(v.running, id) {
		return ""
	}
	for _, other := range v.running {
		if conflict, found := v.plan.Conflict(id, other, v.terms); found {
			return fmt.Sprintf("%s is in progress, and %s", other, conflict)
		}
	}
	if len(v.running) >= v.terms.Size {
		return "the wave is full with " + phrase.Some(v.running)
	}
	return ""
}

func (s *scheduler) tryItem(v *view, item prd.Item) error {
	unlock, err := s.take(item.ID)
	if unlock == nil {
		s.unsure = true
		s.obstacles[item.ID] = "another run has it"
		return err
	}
	j := &job{run: s.run, item: item, unlock: unlock, memo: loadMemo(s.journal, item), Outcome: Outcome{ID: item.ID}}
	if j.memo.Ended.After(s.began) {
		// A run beside this one took it as far as it goes.
		s.unsure = true
		s.outcomes[item.ID] = j.memo.Outcome
		unlock()
		return nil
	}
	switch obstacle, err := j.begin(v); {
	case err != nil:
		v.release()
		j.conclude(err)
		s.clearAway(j)
	case obstacle != "":
		s.refusals[item.ID]++
		s.unsure = s.unsure || s.refusals[item.ID] < maxRefusals
		s.obstacles[item.ID] = obstacle
		unlock()
		return nil
	default:
		if !slices.Contains(v.running, item.ID) {
			v.running = append(v.running, item.ID)
		}
		s.flying[item.ID] = j
		go func() {
			j.conclude(j.work())
			s.done <- j
		}()
	}
	return nil
}

// sweep removes the lanes that a killed run had merged and not yet removed.
func (s *scheduler) sweep(v *view) {
	for id, lane := range v.feeders {
		_, ours := s.outcomes[id]
		if item, _ := v.plan.Item(id); item.Done() && !ours && s.flying[id] == nil {
			if unlock, _ := s.take(id); unlock != nil {
				s.clearAway(&job{run: s.run, item: item, unlock: unlock, lane: lane, Outcome: Outcome{ID: id, Result: Complete}})
			}
		}
	}
}

func (s *scheduler) results(p *gates.Project) ([]Outcome, error) {
	v, err := s.viewOf(p)
	if err != nil {
		return nil, err
	}
	s.saveUntrackedStatusFiles(v.plan)
	var outcomes []Outcome
	for _, item := range v.plan.Items {
		outcome, ended := s.outcomes[item.ID]
		switch {
		case item.IsHeld() && (!ended || outcome.Result == Held):
			outcome = heldOutcome(v.plan, item, outcome)
		case ended:
		case item.Done():
			outcome = Outcome{Result: Complete}
		case len(v.plan.Waiting(item.ID)) > 0:
			outcome = waitingOutcome(v.plan, item)
		case s.stopped():
			outcome = Outcome{Result: Waiting, Reason: "the run was interrupted first"}
		case s.misstarted.Load():
			outcome = Outcome{Result: Waiting, Reason: "no agent could be started"}
		default:
			outcome = Outcome{Result: Waiting, Reason: s.obstacles[item.ID]}
		}
		outcome.ID = item.ID
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}
