package prd

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gitgm/prd/internal/doc"
)

const phasesDir = ".planning/phases"

func (l *loader) readGSD() error {
	dirs, err := fs.ReadDir(l.fsys, phasesDir)
	if absent(err) {
		return nil
	} else if err != nil {
		return inFile(phasesDir, err)
	}
	slices.SortStableFunc(dirs, func(a, b fs.DirEntry) int { return compareNumbers(numberPrefix(a.Name()), numberPrefix(b.Name())) })
	dirs = slices.DeleteFunc(dirs, func(dir fs.DirEntry) bool { return !dir.IsDir() })
	// A mature project has megabytes of plans, and they are read at every commit.
	phases := make([]gsdPhase, len(dirs))
	parts := make([]Plan, len(dirs))
	errs := make([]error, len(dirs))
	var readers errgroup.Group
	readers.SetLimit(runtime.NumCPU())
	for i, dir := range dirs {
		readers.Go(func() error {
			phases[i], errs[i] = (&loader{fsys: l.fsys, opts: l.opts, unsaved: l.unsaved, plan: &parts[i]}).readPhase(path.Join(phasesDir, dir.Name()))
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return cmp.Or(errs...)
	}
	for i, part := range parts {
		l.plan.Sources = append(l.plan.Sources, part.Sources...)
		l.plan.Problems = append(l.plan.Problems, part.Problems...)
		for j, item := range phases[i] {
			if item.Done() && l.opts.SummaryCounts != nil && !l.opts.SummaryCounts(item.Source, item.Summary) {
				phases[i][j].Status = Pending
			}
			phases[i][j].settleHold()
		}
	}
	l.linkPhases(slices.DeleteFunc(phases, func(phase gsdPhase) bool { return len(phase) == 0 }))
	return nil
}

// isBacklogPhase picks the phases that GSD keeps out of its sequence: 0.x for drafts, and 999.x for ideas.
func isBacklogPhase(number string) bool {
	major, _, _ := strings.Cut(unpadded(number), ".")
	return major == "0" || major == icebox
}

const icebox = "999"

// gsdPhase is the plans in one folder, in order.
type gsdPhase []Item

func (l *loader) readPhase(dir string) (gsdPhase, error) {
	files, err := fs.ReadDir(l.fsys, dir)
	if err != nil {
		return nil, inFile(dir, err)
	}
	number, _, _ := strings.Cut(path.Base(dir), "-")
	var phase gsdPhase
	var decisions []string
	summaries := map[string]string{}
	for _, file := range files {
		name := path.Join(dir, file.Name())
		if stem, ok := gsdStem(file.Name(), "SUMMARY"); ok {
			summaries[gsdID(stem, number)] = name
		} else if stem, ok := gsdStem(file.Name(), "PLAN"); ok && !file.IsDir() {
			item, err := l.readGSDPlan(name)
			if err != nil {
				return nil, err
			}
			item.ID = gsdID(stem, number)
			item.Phase = number
			item.Subject = cmp.Or(item.Subject, phaseTitle(dir))
			phase = append(phase, item)
		} else if strings.HasSuffix(file.Name(), "CONTEXT.md") {
			// Decisions only inform a prompt, so a bad file here spoils no plan.
			text, _, _ := l.read(name)
			decisions = append(decisions, gsdDecisions(text.Body)...)
		}
	}
	for i := range phase {
		item := &phase[i]
		item.Decisions = append(item.Decisions, decisions...)
		if summary, ok := summaries[item.ID]; ok {
			l.readSummary(item, summary)
		}
		if isBacklogPhase(number) {
			item.said.inherit(Hold{Reason: Backlog, Word: "phase " + number, Line: 1})
		}
	}
	slices.SortStableFunc(phase, func(a, b Item) int { return compareNumbers(a.ID, b.ID) })
	return phase, nil
}

func (l *loader) readGSDPlan(name string) (Item, error) {
	text, _, err := l.read(name)
	if err != nil {
		return Item{}, err
	}
	l.plan.Sources = append(l.plan.Sources, name)
	front, body, hasFront := doc.FrontMatter(text.Body)
	if err := unresolved(name, front); err != nil {
		return Item{}, err
	}
	mustHaves, front := doc.CutBlock(front, "must_haves")
	root, err := l.opts.Memo.parseYAML(front)
	if fault, ok := errors.AsType[*doc.Error](err); ok {
		root = doc.LooseMap(front)
		if fault.Limit || len(root.Keys) == 0 {
			return Item{}, inFile(name, err)
		}
		l.plan.report(Loose, Item{Source: name, Line: fault.Line}, "%s; its front matter was recovered line by line", fault.Cause)
	}
	r := recordOf(root)
	item := r.item()
	item.Status = Pending
	item.Source = name
	item.Line = 1
	item.Text = strings.TrimSpace(body)
	item.mustHaves = mustHaves
	item.Subject = cmp.Or(item.Subject, gsdSubject(body), r.text("slug"))
	item.Acceptance = append(item.Acceptance, bullets(element(body, "success_criteria"))...)
	base := path.Base(name)
	at := strings.LastIndex(strings.ToUpper(base), "PLAN")
	item.Summary = path.Join(path.Dir(name), base[:max(at, 0)]+"SUMMARY"+base[min(at+len("PLAN"), len(base)):])
	item.said.follows = !hasFront || root.Kind != doc.Map
	return item, nil
}

// gsdDecisions returns what a CONTEXT.md settles and what it puts off. One with no tags goes by its headings.
func gsdDecisions(body string) []string {
	decided := element(body, "decisions")
	deferred := element(body, "deferred")
	if decided == "" && deferred == "" {
		sections := strings.Split("\n"+body, "\n## ")[1:]
		sections = slices.DeleteFunc(sections, func(section string) bool {
			heading, _, _ := strings.Cut(strings.ToLower(section), "\n")
			return !slices.ContainsFunc([]string{"decision", "discretion", "deferred"}, func(word string) bool { return strings.Contains(heading, word) })
		})
		for i := range sections {
			sections[i] = "## " + strings.TrimSpace(sections[i])
		}
		return sections
	}
	if deferred != "" {
		deferred = "## Deferred\n" + deferred
	}
	return slices.DeleteFunc([]string{decided, deferred}, func(text string) bool { return text == "" })
}

func phaseTitle(dir string) string {
	_, title, _ := strings.Cut(path.Base(dir), "-")
	return cmp.Or(strings.ReplaceAll(title, "-", " "), path.Base(dir))
}

// gsdSubject is the first sentence of a plan's objective, or else its title.
func gsdSubject(body string) string {
	if objective := element(body, "objective"); objective != "" {
		paragraph, _, _ := strings.Cut(objective, "\n\n")
		sentence, _, _ := strings.Cut(oneLine(paragraph), ". ")
		return strings.Trim(sentence, "#.: ")
	}
	for line := range strings.Lines(body) {
		if title, ok := strings.CutPrefix(line, "# "); ok {
			return strings.TrimSpace(title)
		}
	}
	return ""
}

// element returns the text between <name> and </name>.
func element(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inside, _, _ := strings.Cut(rest, "</"+name+">")
	return strings.TrimSpace(inside)
}

func bullets(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if bullet, rest, ok := strings.Cut(line, " "); ok && strings.Trim(bullet, "-*0123456789.") == "" {
			line = strings.TrimPrefix(rest, "[ ] ")
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
