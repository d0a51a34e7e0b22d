package runner

import (
	"cmp"
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
)

// Result is what became of an item.
type Result string

// The results.
const (
	Complete Result = "complete"
	Blocked  Result = "blocked"
	Failed   Result = "failed"
	Paused   Result = "paused"
	Waiting  Result = "waiting"
	Held     Result = "held"
)

// Outcome is the end of one item, or of a goal.
type Outcome struct {
	ID     string `json:"id"`
	Result Result `json:"result"`
	Reason string `json:"reason"`
	// Asks is set when Reason is a question for the user.
	Asks bool `json:"asks"`
	// Held is what holds the item, and Next is the step that lets it, or one that waits, go on.
	Held prd.Hold  `json:"held,omitzero"`
	Next step.Step `json:"next"`
	// Attempts counts the agents that this run started for it.
	Attempts int `json:"attempts"`
	// Lane and Worktree hold work that is not merged, and Log is the last command's.
	Lane     string `json:"lane"`
	Worktree string `json:"worktree"`
	Log      string `json:"log"`
	// CheckoutChanged lists the files of the user's checkout that changed while its agents were at work.
	CheckoutChanged []string `json:"checkout_changed"`
}

// Settled reports whether nothing is left to do for an item: it is complete, or somebody has set it aside.
func (o Outcome) Settled() bool {
	return o.Result == Complete || o.Result == Held && o.Held.Reason.SetAside()
}

// unsettled returns the ids of the items that have something left to do.
func unsettled(outcomes []Outcome) []string {
	var ids []string
	for _, outcome := range outcomes {
		if !outcome.Settled() {
			ids = append(ids, outcome.ID)
		}
	}
	return ids
}

// countAgent adds an agent that has ended.
func (o *Outcome) countAgent(agent commandResult) {
	o.Attempts++
	o.Log = agent.log
	o.CheckoutChanged = sorted.Union(o.CheckoutChanged, agent.checkoutChanged)
}

// halt is an error that ends an item or a goal with a result of its own. Any other error fails it.
type halt struct {
	result      Result
	reason, log string
	// asks is set when the reason is a question for the user.
	asks bool
}

func (h *halt) Error() string { return h.reason }

var errInterrupted = &halt{result: Paused, reason: "the run was interrupted"}

// setResult gives an outcome its result, from the error that ended the work, and tells the user.
func (r *run) setResult(o *Outcome, err error) {
	h, halted := errors.AsType[*halt](err)
	switch {
	case err == nil:
		o.Result = Complete
		o.Log = ""
	case halted:
		o.Result = h.result
		o.Reason = h.reason
		o.Asks = h.asks
		o.Log = cmp.Or(h.log, o.Log)
	case r.stopped(): // Ctrl-C reaches git too
		o.Result = errInterrupted.result
		o.Reason = errInterrupted.reason
	default:
		o.Result = Failed
		o.Reason = err.Error()
	}
	text := string(o.Result)
	if o.Reason != "" {
		text += ": " + firstLine(o.Reason)
	}
	r.progress.tell(Event{Item: o.ID, Text: text, Over: true})
}

// heldOutcome adds an item's hold to what the run has done for it so far.
func heldOutcome(plan *prd.Plan, item prd.Item, outcome Outcome) Outcome {
	outcome.Result = Held
	outcome.Reason = "it is " + item.Held.String()
	outcome.Held = item.Held
	outcome.Next = plansource.LiftHold(plan, item)
	return outcome
}

// waitingOutcome says what an item waits for, and why that will not come by itself.
func waitingOutcome(plan *prd.Plan, item prd.Item) Outcome {
	waiting := plan.Waiting(item.ID)
	for _, id := range waiting {
		dependency, known := plan.Item(id)
		if !known {
			reason := fmt.Sprintf("it waits for %q, which names no item", id)
			return Outcome{Result: Waiting, Reason: reason, Next: step.Say("to mend that").Run(step.GM("plan", "check"))}
		}
		if dependency.IsSetAside() {
			reason := fmt.Sprintf("it waits for %s, which is %s", id, dependency.Held)
			return Outcome{Result: Waiting, Reason: reason, Next: plansource.GoOnWithout(plan, item, dependency)}
		}
	}
	return Outcome{Result: Waiting, Reason: "it waits for " + phrase.Some(waiting)}
}
