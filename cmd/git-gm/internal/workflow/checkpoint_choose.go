package workflow

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Omitted names what a checkpoint left out. The lists run in step.
type Omitted struct {
	// LeftOut holds files, and folders that were left out as a whole.
	LeftOut []string `json:"left_out"`
	Why     []string `json:"left_out_why"`
	// Advice never commits the path. It is empty where nothing needs doing.
	Advice []step.Step `json:"left_out_next"`
	// Include is the way to commit the path all the same. It is empty where there is none.
	Include []step.Step `json:"left_out_include"`
}

func (o *Omitted) add(path, why string, advice, include step.Step) {
	at, listed := slices.BinarySearch(o.LeftOut, path)
	if listed {
		return
	}
	o.LeftOut = slices.Insert(o.LeftOut, at, path)
	o.Why = slices.Insert(o.Why, at, why)
	o.Advice = slices.Insert(o.Advice, at, advice)
	o.Include = slices.Insert(o.Include, at, include)
}

// Others says why a path is not the caller's to publish, or returns "".
type Others = func(path string) string

// choice divides a worktree's uncommitted work between a checkpoint and the rest.
type choice struct {
	project *gates.Project
	lane    *gitops.Lane
	take    []saving.Work
	// rest is all that stays uncommitted, and omitted the part of it that the user must hear of.
	rest    []saving.Work
	omitted Omitted
}

func (c *choice) taken() []gitops.Uncommitted {
	files := make([]gitops.Uncommitted, len(c.take))
	for i, w := range c.take {
		files[i] = w.Uncommitted
	}
	return files
}

// chooseWork picks the uncommitted work that the user's paths cover, or with none all of it.
func chooseWork(project *gates.Project, lane *gitops.Lane, opts CheckpointOptions) (*choice, error) {
	unsaved, err := saving.Uncommitted(project.Alone(lane))
	if err != nil {
		return nil, err
	}
	var others Others
	if opts.FindOthers != nil {
		others, err = opts.FindOthers(project)
	}
	if err != nil {
		return nil, err
	}
	var arguments []argument
	for _, word := range opts.Paths {
		argument, err := readArgument(project.Repo(), unsaved, word)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, argument)
	}
	markExpandedStar(project.Repo().Root, arguments)
	c := &choice{project: project, lane: lane}
	notOwn := othersFiles(unsaved, arguments, others)
	var covered, included []saving.Work
	for _, w := range unsaved {
		isCovered := slices.ContainsFunc(arguments, func(a argument) bool { return a.covers(w.Path) })
		isNamed := slices.ContainsFunc(arguments, func(a argument) bool { return a.isSpecific() && w.Covers(a.name) && a.covers(w.Path) })
		switch {
		case !isCovered && (len(arguments) > 0 || w.UntrackedPlan):
			c.rest = append(c.rest, w)
		case w.Includable() && isNamed:
			included = append(included, w)
		case notOwn[w.Path] != "":
			c.rest = append(c.rest, w)
			c.omitted.add(w.Path, notOwn[w.Path], step.Step{}, saving.CheckpointCommand(project.Alone(lane), w.Path))
		default:
			covered = append(covered, w)
		}
	}
	ignored, err := c.namedIgnored(arguments, unsaved)
	if err != nil {
		return nil, err
	}
	c.divide(slices.Concat(covered, saving.Include(project.Alone(lane), included), ignored))
	return c, nil
}

// othersFiles returns the reason for each file that only its owner keeps out of the checkpoint.
// A path that covers nothing else was typed for those files, and so includes them.
func othersFiles(unsaved []saving.Work, arguments []argument, others Others) map[string]string {
	reasons := map[string]string{}
	var own []saving.Work
	for _, w := range unsaved {
		if others == nil || w.Cause != saving.NoCause {
			continue
		}
		reasons[w.Path] = others(w.Path)
		if reasons[w.Path] == "" {
			own = append(own, w)
		}
	}
	for _, a := range arguments {
		if !a.isSpecific() || a.coversAny(own) {
			continue
		}
		for file := range reasons {
			if a.covers(file) {
				delete(reasons, file)
			}
		}
	}
	return reasons
}

// namedIgnored finds the files that the user named and an ignore rule hides. Such a folder is only reported:
// a shell's * names node_modules too.
func (c *choice) namedIgnored(arguments []argument, unsaved []saving.Work) ([]saving.Work, error) {
	var names []string
	for _, a := range arguments {
		if !a.coversAny(unsaved) && a.isSpecific() {
			names = append(names, a.name)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	repo := c.project.Repo()
	ignored, err := repo.CheckIgnore(names)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, name := range ignored {
		info, err := os.Lstat(filepath.Join(repo.Root, name))
		if err == nil && info.IsDir() {
			c.omitted.add(name, "a folder that git ignores", step.Step{}, step.Join(step.GM("checkpoint", "FILE..."), step.Say(", for the files in it")))
		} else if !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	return saving.IncludeIgnored(c.project.Alone(c.lane), files)
}

// divide takes the work that has no cause to be left out, and reports the rest.
func (c *choice) divide(work []saving.Work) {
	slices.SortFunc(work, func(a, b saving.Work) int { return strings.Compare(a.Path, b.Path) })
	for _, w := range work {
		if w.Cause == saving.NoCause {
			c.take = append(c.take, w)
		} else {
			c.rest = append(c.rest, w)
		}
	}
	c.report(work)
}

func (c *choice) report(work []saving.Work) {
	for _, left := range saving.LeftOuts(c.project.Alone(c.lane), work) {
		c.omitted.add(left.Root, left.Why, left.Next, left.Include)
	}
}

// unwanted picks from the commit that git made what was not chosen, or would not have been.
// A hook may have staged any file, and an agent may have changed one since it was judged.
func (c *choice) unwanted(made []gitops.Change) []gitops.Change {
	isUnwanted := map[string]bool{}
	for _, w := range c.rest {
		isUnwanted[w.Path] = true
	}
	chosen := map[string]saving.Work{}
	for _, w := range c.take {
		chosen[w.Path] = w
	}
	unjudged := slices.DeleteFunc(slices.Clone(made), func(change gitops.Change) bool {
		return isUnwanted[change.Path] || chosen[change.Path].Change == change
	})
	var changed, added []saving.Work
	for _, w := range saving.Committed(c.project.Alone(c.lane), unjudged) {
		if _, isChosen := chosen[w.Path]; isChosen && w.Includable() {
			changed = append(changed, w)
		} else {
			added = append(added, w)
		}
	}
	judged := slices.Concat(saving.Include(c.project.Alone(c.lane), changed), added)
	c.report(judged)
	for _, w := range judged {
		isUnwanted[w.Path] = w.Cause != saving.NoCause
	}
	return slices.DeleteFunc(slices.Clone(made), func(change gitops.Change) bool { return !isUnwanted[change.Path] })
}
