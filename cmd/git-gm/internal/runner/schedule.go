package runner

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/prd"
)

const (
	// otherRunPoll is how often a run looks at the items that another run has.
	otherRunPoll = 200 * time.Millisecond
	// maxRefusals bounds how often a start that lost a race is tried again.
	maxRefusals = 3
)

// scheduler starts each item as soon as it can, and does not wait for the rest of a wave. One goroutine owns it.
type scheduler struct {
	run *run
	// active holds the jobs at work, by item. Each sends itself to ended.
	active   map[string]*job
	ended    chan *job
	outcomes map[string]Outcome
	// obstacles say why items could not start, and refusals count their refused starts.
	obstacles map[string]string
	refusals  map[string]int
	// shouldPoll is set when an item may become ready although no job of this run ends.
	shouldPoll bool
	// finished holds the jobs whose lanes are removed in the background, and cleanUps waits for that.
	finished []*job
	cleanUps sync.WaitGroup
}

// runPlan runs the plan until nothing more can start, and returns an outcome for each of its items.
func runPlan(r *run) ([]Outcome, error) {
	s := &scheduler{
		run:       r,
		active:    map[string]*job{},
		ended:     make(chan *job),
		outcomes:  map[string]Outcome{},
		obstacles: map[string]string{},
		refusals:  map[string]int{},
	}
	if err := s.runJobs(); err != nil && !r.stopped() {
		return nil, err
	}
	var outcomes []Outcome
	err := r.withProject(r.planDir, func(p *gates.Project) error {
		plan, err := p.Plan()
		if err != nil {
			return err
		}
		if r.planName != "" && len(plan.Items) == 0 {
			return fmt.Errorf("%s has gone during the run: put it back, and run again", r.planName)
		}
		r.saveUntrackedStatusFiles(plan)
		r.noteUnreadableStatusFiles()
		for _, item := range plan.Items {
			outcome := s.outcomeOf(plan, item)
			outcome.ID = item.ID
			outcomes = append(outcomes, outcome)
		}
		return nil
	})
	return outcomes, err
}

// runJobs returns once no job is at work and none can start, with the error of the last try to start some.
func (s *scheduler) runJobs() (err error) {
	var ended *job
	for {
		s.shouldPoll = false
		if !s.run.stopped() {
			// A plan that cannot be read for a moment, while the user edits it, must not cost the agents at work.
			err = s.startReady()
			if err != nil && len(s.active) > 0 {
				s.run.progress.Notice("no further item starts while this lasts: %v", err)
			}
		}
		// The next items come first: removing a lane would keep their starts waiting.
		if ended != nil {
			s.cleanUp(ended)
		}
		if len(s.active) == 0 && !s.shouldPoll {
			break
		}
		ended = s.wait()
	}
	s.cleanUps.Wait()
	for _, j := range s.finished {
		s.outcomes[j.item.ID] = j.outcome
	}
	return err
}

// wait returns the next job that ends, or nil when it is time to poll.
func (s *scheduler) wait() *job {
	var poll <-chan time.Time
	if s.shouldPoll {
		poll = time.After(otherRunPoll)
	}
	select {
	case j := <-s.ended:
		delete(s.active, j.item.ID)
		s.outcomes[j.item.ID] = j.outcome
		return j
	case <-poll:
		return nil
	}
}

// cleanUp removes a job's lane in the background, since that may wait for a remote.
func (s *scheduler) cleanUp(j *job) {
	s.outcomes[j.item.ID] = j.outcome
	s.finished = append(s.finished, j)
	s.cleanUps.Go(j.cleanUp)
}

// startReady starts all that can start now, in the order of the waves.
func (s *scheduler) startReady() error {
	unlock, err := workflow.LockClaims(s.run.repo)
	if err != nil {
		return err
	}
	lock := &claimsLock{unlock: unlock}
	defer lock.release()
	return s.run.withProject(s.run.planDir, func(p *gates.Project) error {
		status, err := s.loadStatus(p, lock)
		if err != nil {
			return err
		}
		s.cleanUpMerged(status)
		return s.startInOrder(status)
	})
}

func (s *scheduler) startInOrder(status *planStatus) error {
	for _, id := range slices.Concat(status.plan.Waves(status.waveOptions).Waves...) {
		isFull := len(s.active) >= status.waveOptions.Size
		isEnding := s.run.stopped() || s.run.launcher.cannotStart.Load() || s.run.integration.isBroken()
		if isFull || isEnding {
			break
		}
		if s.hasHad(id) || len(status.plan.Waiting(id)) > 0 {
			continue
		}
		s.obstacles[id] = status.obstacleTo(id)
		if s.obstacles[id] != "" {
			continue
		}
		item, _ := status.plan.Item(id)
		if err := s.startJob(status, item); err != nil {
			return err
		}
	}
	return nil
}

// hasHad reports whether the item has a job in this run, or has had one.
func (s *scheduler) hasHad(id string) bool {
	_, ended := s.outcomes[id]
	return ended || s.active[id] != nil
}

// startJob gets an item's lock, its lane and its claim, and sets its job to work. If it cannot, it notes why.
func (s *scheduler) startJob(status *planStatus, item prd.Item) error {
	unlock, err := s.run.tryLock(item.ID)
	if unlock == nil {
		s.shouldPoll = true
		s.obstacles[item.ID] = "another run has it"
		return err
	}
	j := &job{run: s.run, item: item, unlock: unlock, state: loadItemState(s.run.journal, s.run.planName, item), outcome: Outcome{ID: item.ID}}
	if j.state.Ended.After(s.run.began) {
		// A run beside this one took it as far as it goes.
		s.shouldPoll = true
		s.outcomes[item.ID] = j.state.Outcome
		unlock()
		return nil
	}
	obstacle, err := j.claim(status)
	switch {
	case err != nil:
		status.lock.release()
		j.end(err)
		s.cleanUp(j)
	case obstacle != "":
		s.refusals[item.ID]++
		s.shouldPoll = s.shouldPoll || s.refusals[item.ID] < maxRefusals
		s.obstacles[item.ID] = obstacle
		unlock()
	default:
		status.markInProgress(item.ID)
		s.active[item.ID] = j
		go func() {
			j.end(j.work())
			s.ended <- j
		}()
	}
	return nil
}

// cleanUpMerged removes the lanes that a killed run had merged and not yet removed.
func (s *scheduler) cleanUpMerged(status *planStatus) {
	for id, lane := range status.lanes {
		item, _ := status.plan.Item(id)
		if !item.Done() || s.hasHad(id) {
			continue
		}
		unlock, _ := s.run.tryLock(id) // a later run tries again
		if unlock != nil {
			s.cleanUp(&job{run: s.run, item: item, unlock: unlock, lane: s.run.laneFor(id, lane), outcome: Outcome{ID: id, Result: Complete}})
		}
	}
}

// outcomeOf returns how an item's job ended, or why it had none.
func (s *scheduler) outcomeOf(plan *prd.Plan, item prd.Item) Outcome {
	outcome, ended := s.outcomes[item.ID]
	switch {
	case item.IsHeld() && (!ended || outcome.Result == Held):
		return heldOutcome(plan, item, outcome)
	case ended:
		return outcome
	case item.Done():
		return Outcome{Result: Complete}
	case len(plan.Waiting(item.ID)) > 0:
		return waitingOutcome(plan, item)
	case s.run.stopped():
		return Outcome{Result: Waiting, Reason: "the run was interrupted first"}
	case s.run.integration.isBroken():
		return Outcome{Result: Waiting, Reason: s.run.integration.brokenReason()}
	case s.run.launcher.cannotStart.Load():
		return Outcome{Result: Waiting, Reason: "no agent could be started"}
	}
	return Outcome{Result: Waiting, Reason: s.obstacles[item.ID]}
}
