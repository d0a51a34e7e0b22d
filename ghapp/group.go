package ghapp

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

// queuePrefix starts the name of a merge queue's branch: gh-readonly-queue/BASE/pr-NUMBER-PARENT.
const queuePrefix = "gh-readonly-queue/"

func parseQueueBranch(branch string) (base string, number int, parent string) {
	rest, queued := strings.CutPrefix(branch, queuePrefix)
	cut := strings.LastIndex(rest, "/pr-")
	if !queued || cut < 0 {
		return "", 0, ""
	}
	digits, parent, _ := strings.Cut(rest[cut+len("/pr-"):], "-")
	number, _ = strconv.Atoi(digits) // 0 stands for a number that is not known
	return rest[:cut], number, parent
}

// groups returns the last task about each merge group.
func (p *pass) groups() []Task {
	var groups []Task
	position := map[string]int{}
	for _, task := range p.tasks {
		base, _, parent := parseQueueBranch(task.Branch)
		i, known := position[task.Head]
		switch rerun := task.Kind == Rerun && base != "" && isCommitID(parent); {
		case rerun && known:
			groups[i].Kind = Rerun
			groups[i].Delivery = task.Delivery
		case rerun:
			task.Base = base
			task.Before = parent
			fallthrough
		case task.Kind == MergeGroup && !known:
			position[task.Head] = len(groups)
			groups = append(groups, task)
		}
	}
	return groups
}

func (p *pass) checkGroups() error {
	var failures []error
	for _, group := range p.groups() {
		// A group whose commit is gone has left the queue.
		if string(p.refs[basePrefix+group.Branch]) == group.Head && p.refs[basePrefix+group.Base] != "" {
			failures = append(failures, p.checkGroup(group))
		}
	}
	return errors.Join(failures...)
}

// checkGroup judges what a group adds to the one before it. It has its pull
// request's waivers, and no rivals: being queued has decided who goes first.
func (p *pass) checkGroup(group Task) error {
	// A group that names no pull request must not get another's waivers.
	_, number, _ := parseQueueBranch(group.Branch)
	queued := pull{Pull: pullcheck.Pull{Number: cmp.Or(number, math.MaxInt32), Fork: true}}
	if known := p.state.Pulls[number]; known != nil {
		queued = *known
	}
	req := p.requestFor(group.Base)
	req.Pulls = []pullcheck.Pull{queued.Pull}
	req.QueuedOn = cmp.Or(gitops.OID(group.Before), req.Tip)
	req.QueuedAs = gitops.OID(group.Head)
	j, err := p.open(req)
	if err != nil {
		return err
	}
	defer j.Close()
	verdict, err := j.Verdict(queued.Number, queued.Allowed)
	if err != nil {
		return err
	}
	u := update{head: req.QueuedAs, verdicts: []pullcheck.Verdict{verdict}, checks: verdict.Checks}
	if group.Kind == Rerun {
		u.round = group.Delivery
	}
	return p.note(u)
}
