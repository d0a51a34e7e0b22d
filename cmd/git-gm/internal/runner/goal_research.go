package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/gates"
	"gitgm/gates/secret"
	"gitgm/gitops"
)

type topic struct{ name, question string }

var topics = []topic{
	{"stack", "Which languages, libraries and tools does the goal need? Which does the project have already, and how is it built and tested?"},
	{"features", "What must a user be able to do once the goal is met? What would they miss if it were left out, and what can wait?"},
	{"architecture", "Where does the work belong? Name the parts to add or change, what passes between them, and the order in which they can be built."},
	{"pitfalls", "How does work of this kind go wrong, here and elsewhere? For each way, say how to notice it early and how to avoid it."},
}

func (t topic) id() string { return "research-" + t.name }

func researchIDs() (ids []string) {
	for _, t := range topics {
		ids = append(ids, t.id())
	}
	return ids
}

// research asks about all topics at once, and commits what was found. A researcher that fails is not
// replaced unless it said nothing at all: partial findings are enough to plan from.
func (g *pursuit) research() error {
	calls := map[topic]call{}
	if g.notes.Findings == nil {
		g.notes.Findings = map[string]string{}
	}
	if err := g.inLane(g.desk, func(p *gates.Project, _ *gitops.Lane) error {
		for _, t := range topics {
			if !slices.Contains(g.notes.Researched, t.name) {
				b := g.goalBrief(p, brief.Researcher, brief.Section{Title: "Your topic: " + t.name, Text: t.question})
				b.Context = append(b.Context, brief.Section{Title: "Found before you", Text: brief.Quoted(g.notes.Findings[t.name])})
				calls[t] = g.agentCall(t.id(), g.desk, b, 1)
			}
		}
		return nil
	}); err != nil {
		return err
	}
	if len(calls) > 0 {
		if _, err := g.readOnly(func() (turn, error) { return turn{}, g.askAll(calls) }); err != nil {
			return err
		}
	}
	return g.inLane(g.desk, g.commitResearch)
}

func (g *pursuit) askAll(calls map[topic]call) error {
	var researchers errgroup.Group
	var noting sync.Mutex
	for asked, c := range calls {
		c.env = append(c.env, "GM_TOPIC="+asked.name)
		researchers.Go(func() error {
			t, err := g.execute(c)
			tries := 1
			for ; err == nil && t.Text == "" && !t.Stopped && !t.TimedOut && !t.neverStarted() && tries <= g.Retries; tries++ {
				t, err = g.execute(c)
			}
			if err != nil {
				return err
			}
			noting.Lock()
			defer noting.Unlock()
			g.Attempts += tries
			g.CheckoutChanged = union(g.CheckoutChanged, t.inCheckout)
			return g.noteFindings(asked, t)
		})
	}
	return researchers.Wait()
}

func (g *pursuit) noteFindings(asked topic, t turn) error {
	state := "complete"
	if failure := "the researcher " + cmp.Or(t.failure, "stopped early"); t.Text == "" {
		state = "no findings: " + failure + t.lastLine()
	} else if t.Kind != reply.Complete {
		state = "partial: " + failure
	}
	g.tell(Event{Item: asked.id(), Text: state, Over: true})
	if t.Text != "" {
		g.notes.Findings[asked.name] += fmt.Sprintf("(%s)\n\n%s\n\n", state, secret.Redact(t.Text))
	}
	switch {
	case t.Stopped:
		return cmp.Or(g.remember(), error(errInterrupted))
	case t.neverStarted():
		return g.misstart(brief.Researcher, t)
	case t.Text != "": // otherwise a run that resumes asks again
		g.notes.Researched = append(g.notes.Researched, asked.name)
	}
	return g.remember()
}

func (g *pursuit) commitResearch(p *gates.Project, lane *gitops.Lane) error {
	files := map[string][]byte{}
	for name, text := range g.notes.Findings {
		files[fmt.Sprintf("%s/%s.md", brief.ResearchFolder, name)] = fmt.Appendf(nil, "# Research: %s\n\nGoal: %s\n\n%s\n", name, secret.Redact(g.Goal), strings.TrimSpace(text))
	}
	next, err := commitFiles(p.Repo(), lane.Head, files, "Record the research for the goal")
	if err != nil || next == lane.Head {
		return err
	}
	return g.moveLane(p.Repo(), lane, next)
}

func (g *pursuit) researchSections() (sections []brief.Section) {
	for _, t := range topics {
		sections = append(sections, brief.Section{Title: "Research: " + t.name, Text: brief.Quoted(g.notes.Findings[t.name])})
	}
	return sections
}
