package gsd

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
)

// planFile is the item of one PLAN.md.
type planFile struct {
	*parsed.Item
	// followsPrevious is set for a plan with no front matter, which runs in the order of its number.
	followsPrevious bool
}

// phase is what one folder holds.
type phase struct {
	// plans are in the order of their numbers.
	plans    []planFile
	sources  []string
	problems []prd.Problem
}

func read(r *format.Reader) (*parsed.Plan, error) {
	phases, err := readPhases(r)
	if err != nil {
		return nil, err
	}
	plan := &parsed.Plan{}
	for _, ph := range phases {
		plan.Sources = append(plan.Sources, ph.sources...)
		plan.Problems = append(plan.Problems, ph.problems...)
		for _, p := range ph.plans {
			if p.Done() && r.SummaryCounts != nil && !r.SummaryCounts(p.Source, p.Summary) {
				p.Status = prd.Pending
			}
			p.ChooseHold() // the order of the phases passes over what is set aside
			plan.Items = append(plan.Items, p.Item)
		}
	}
	linkPhases(r.FS, phases)
	return plan, nil
}

// readPhases returns the phases that have plans, in the order of their numbers.
func readPhases(r *format.Reader) ([]phase, error) {
	dirs, err := fs.ReadDir(r.FS, phasesDir)
	if format.IsAbsent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, format.InFile(phasesDir, err)
	}
	dirs = slices.DeleteFunc(dirs, func(dir fs.DirEntry) bool { return !dir.IsDir() })
	slices.SortStableFunc(dirs, func(a, b fs.DirEntry) int {
		return label.CompareNumbers(label.NumberPrefix(a.Name()), label.NumberPrefix(b.Name()))
	})
	// A mature project has megabytes of plans, and they are read at every commit.
	phases := make([]phase, len(dirs))
	errs := make([]error, len(dirs))
	var readers errgroup.Group
	readers.SetLimit(runtime.NumCPU())
	for i, dir := range dirs {
		readers.Go(func() error {
			errs[i] = phases[i].read(r, path.Join(phasesDir, dir.Name()))
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return nil, cmp.Or(errs...) // the first by phase, whichever failed first in time
	}
	return slices.DeleteFunc(phases, func(ph phase) bool { return len(ph.plans) == 0 }), nil
}

func (ph *phase) read(r *format.Reader, dir string) error {
	files, err := fs.ReadDir(r.FS, dir)
	if err != nil {
		return format.InFile(dir, err)
	}
	number, _, _ := strings.Cut(path.Base(dir), "-")
	var decisions []string
	summaries := map[string]string{}
	for _, file := range files {
		name := path.Join(dir, file.Name())
		if stem, ok := stemOf(file.Name(), "SUMMARY"); ok {
			summaries[idOf(stem, number)] = name
		} else if stem, ok := stemOf(file.Name(), "PLAN"); ok && !file.IsDir() {
			if err := ph.readPlan(r, name, idOf(stem, number)); err != nil {
				return err
			}
		} else if strings.HasSuffix(file.Name(), "CONTEXT.md") {
			context, _, _ := r.Read(name) // decisions only inform a prompt, so a bad file here spoils no plan
			decisions = append(decisions, decisionsIn(context.Body)...)
		}
	}
	for _, p := range ph.plans {
		p.Phase = number
		p.Subject = cmp.Or(p.Subject, phaseTitle(dir))
		p.Decisions = append(p.Decisions, decisions...)
		if summary, ok := summaries[p.ID]; ok {
			readSummary(r, p.Item, summary)
		}
		if isBacklogPhase(number) {
			p.Inherit(prd.Hold{Reason: prd.Backlog, Word: "phase " + number, Line: 1})
		}
	}
	slices.SortStableFunc(ph.plans, func(a, b planFile) int { return label.CompareNumbers(a.ID, b.ID) })
	return nil
}

func (ph *phase) readPlan(r *format.Reader, name, id string) error {
	file, _, err := r.Read(name)
	if err != nil {
		return err
	}
	front, body, hasFront := doc.FrontMatter(file.Body)
	if err := format.RefuseConflictMarkers(name, front); err != nil {
		return err
	}
	mustHaves, front := doc.CutBlock(front, "must_haves")
	keys, err := r.ParseYAML(front)
	if fault, ok := errors.AsType[*doc.Error](err); ok {
		keys = doc.LooseMap(front)
		if fault.Limit || len(keys.Keys) == 0 {
			return format.InFile(name, err)
		}
		cause := fault.Cause + "; its front matter was recovered line by line"
		ph.problems = append(ph.problems, prd.Problem{Kind: prd.Loose, File: name, Line: fault.Line, Cause: cause})
	}
	item := record.Item(keys)
	item.ID = id
	item.Status = prd.Pending // only its summary says that it is done
	item.Source = name
	item.Line = 1
	item.WholeFile = true
	item.Summary = summaryBeside(name)
	item.Text = strings.TrimSpace(body)
	item.Subject = cmp.Or(item.Subject, subjectOf(body), keys.Get("slug").String())
	item.Acceptance = append(item.Acceptance, bullets(element(body, "success_criteria"))...)
	if mustHaves != "" {
		item.Promises = mustHavesYAML(mustHaves)
	}
	ph.sources = append(ph.sources, name)
	ph.plans = append(ph.plans, planFile{Item: item, followsPrevious: !hasFront || keys.Kind != doc.Map})
	return nil
}
