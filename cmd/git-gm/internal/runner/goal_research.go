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
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates"
	"gitgm/gates/secret"
	"gitgm/gitops"
)

// topic is what one researcher is asked.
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

// research asks about all open topics at once, and commits what was found.
func (g *goalRun) research() error {
	if g.state.Findings == nil {
		g.state.Findings = map[string]string{}
	}
	commands := map[topic]command{}
	err := g.planning.open(func(p *gates.Project, _ *gitops.Lane) error {
		for _, t := range topics {
			if !slices.Contains(g.state.Researched, t.name) {
				commands[t] = g.researcherCommand(p, t)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(commands) > 0 {
		if err := g.restrict(noChanges, func() error { return g.runResearchers(commands) }); err != nil {
			return err
		}
	}
	return g.planning.open(g.commitResearch)
}

func (g *goalRun) researcherCommand(p *gates.Project, t topic) command {
	b := g.newBrief(p, brief.Researcher, brief.Section{Title: "Your topic: " + t.name, Text: t.question})
	b.Context = append(b.Context, brief.Section{Title: "Found before you", Text: brief.Quoted(g.state.Findings[t.name])})
	cmd := g.run.launcher.agentCommand(t.id(), g.planning.Lane, b, 1)
	cmd.env = append(cmd.env, "GM_TOPIC="+t.name)
	return cmd
}

func (g *goalRun) runResearchers(commands map[topic]command) error {
	var researchers errgroup.Group
	var recording sync.Mutex
	for t, cmd := range commands {
		researchers.Go(func() error {
			researcher, tries, err := g.runResearcher(cmd)
			if err != nil {
				return err
			}
			recording.Lock()
			defer recording.Unlock()
			g.outcome.Attempts += tries
			g.outcome.CheckoutChanged = sorted.Union(g.outcome.CheckoutChanged, researcher.checkoutChanged)
			return g.recordFindings(t, researcher)
		})
	}
	return researchers.Wait()
}

// runResearcher tries again only if the researcher said nothing at all: partial findings are enough to plan from.
func (g *goalRun) runResearcher(cmd command) (last commandResult, tries int, err error) {
	for {
		last, err = g.run.launcher.run(cmd)
		tries++
		if err != nil || last.Text != "" || tries > g.run.opts.Retries {
			return last, tries, err
		}
		if last.Stopped || last.TimedOut || last.neverStarted() {
			return last, tries, nil
		}
	}
}

func (g *goalRun) recordFindings(t topic, researcher commandResult) error {
	failure := "the researcher " + cmp.Or(researcher.failure, "stopped early")
	extent := "complete"
	if researcher.Text == "" {
		extent = "no findings: " + failure + researcher.lastLine()
	} else if researcher.Kind != reply.Complete {
		extent = "partial: " + failure
	}
	g.run.progress.tell(Event{Item: t.id(), Text: extent, Over: true})
	if researcher.Text != "" {
		g.state.Findings[t.name] += fmt.Sprintf("(%s)\n\n%s\n\n", extent, secret.Redact(researcher.Text))
	}
	switch {
	case researcher.Stopped:
		return cmp.Or(g.saveState(), error(errInterrupted))
	case researcher.neverStarted():
		return g.run.launcher.giveUp(brief.Researcher, researcher)
	case researcher.Text != "": // otherwise a run that resumes asks again
		g.state.Researched = append(g.state.Researched, t.name)
	}
	return g.saveState()
}

func (g *goalRun) commitResearch(p *gates.Project, lane *gitops.Lane) error {
	files := map[string][]byte{}
	for name, text := range g.state.Findings {
		file := fmt.Sprintf("%s/%s.md", brief.ResearchFolder, name)
		files[file] = fmt.Appendf(nil, "# Research: %s\n\nGoal: %s\n\n%s\n", name, secret.Redact(g.run.opts.Goal), strings.TrimSpace(text))
	}
	next, err := commitFiles(p.Repo(), lane.Head, files, "Record the research for the goal")
	if err != nil || next == lane.Head {
		return err
	}
	return g.run.guard(p, lane).MoveTo(next)
}

func (g *goalRun) researchSections() (sections []brief.Section) {
	for _, t := range topics {
		sections = append(sections, brief.Section{Title: "Research: " + t.name, Text: brief.Quoted(g.state.Findings[t.name])})
	}
	return sections
}
