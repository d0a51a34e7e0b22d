package gsd

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/prose"
)

// planNames finds the plans of one stream by an id or by "phase N", both unpadded.
type planNames struct {
	stream   stream
	ids      map[string][]string
	archived func() map[string]bool
	// everywhere holds the plans of all streams.
	everywhere []*parsed.Item
}

func newPlanNames(fsys fs.FS, s stream, folders []*folder, everywhere []*parsed.Item) *planNames {
	ids := map[string][]string{}
	for _, f := range folders {
		var items []*parsed.Item
		for _, p := range f.plans {
			ids[f.key(s.local(p.ID))] = []string{p.ID}
			items = append(items, p.Item)
		}
		for _, name := range f.phaseNames() {
			for _, item := range parsed.Wanted(items) {
				ids[name] = append(ids[name], item.ID)
			}
		}
	}
	archived := sync.OnceValue(func() map[string]bool { return archivedPlans(fsys, s) })
	return &planNames{stream: s, ids: ids, archived: archived, everywhere: everywhere}
}

// phaseNames are the keys of a whole folder: its number, that with the project's code, and its name.
func (f *folder) phaseNames() []string {
	var names []string
	for _, name := range prose.Unique([]string{f.phase(), f.codedPhase(), f.name}) {
		names = append(names, "phase "+label.Unpadded(name))
	}
	return names
}

func (n *planNames) resolveAll(texts []string, in *folder, from planFile) []string {
	var ids []string
	for _, written := range texts {
		ids = append(ids, n.resolve(written, in, from)...)
	}
	return ids
}

// resolve reads 02-01, 02-01-PLAN.md, 2-1, CK-02-01, 01 (in this phase), "phase 1" and a plan's path.
// What it cannot find stays as written.
func (n *planNames) resolve(written string, in *folder, from planFile) []string {
	if strings.Contains(written, "/") {
		if at := slices.IndexFunc(n.everywhere, func(item *parsed.Item) bool { return item.Source == written }); at >= 0 {
			return []string{n.everywhere[at].ID}
		}
	}
	name, wholePhase := bareName(written)
	if !wholePhase {
		if id := in.planCalled(name, from); id != "" {
			return []string{id}
		}
	}
	candidates := candidatesFor(name, wholePhase, in)
	if !isNumber(name) {
		candidates = slices.Insert(candidates, 0, "phase "+name)
	}
	for _, candidate := range candidates {
		if ids := n.ids[label.Unpadded(candidate)]; len(ids) > 0 && !slices.Contains(ids, from.ID) {
			return ids
		}
	}
	if slices.ContainsFunc(candidates, func(candidate string) bool { return n.archived()[label.Unpadded(candidate)] }) {
		return nil
	}
	if isNumber(name) {
		return []string{n.stream.qualify(written)} // as written, it may be the id of one of the root's plans
	}
	return []string{written}
}

// bareName takes from a dependency all that is not a plan's stem or a phase's name.
func bareName(written string) (name string, wholePhase bool) {
	name, _, _ = strings.Cut(path.Base(written), " (")
	name = strings.TrimSuffix(strings.ToLower(name), ".md")
	name, wholePhase = strings.CutPrefix(name, "phase")
	name = strings.Trim(strings.TrimPrefix(name, "plan"), " -_")
	for _, kind := range []string{planWord, summaryWord} {
		if stem, ok := stemOf(strings.ToUpper(name)+".md", kind); ok {
			name = strings.ToLower(stem)
		}
	}
	return name, wholePhase
}

// planCalled finds another plan of the folder as GSD does, by its stem or by the last number of its id,
// or else by the number that its front matter gives it.
func (f *folder) planCalled(name string, from planFile) string {
	// Of 13-01-01 and 13-02-01, the 01 of 13-02-02 is the second.
	series := f.stream.qualify(f.phase()) + "-"
	if words := strings.Split(from.ID, "-"); len(words) > 2 && isNumber(words[len(words)-2]) {
		series = strings.Join(words[:len(words)-1], "-") + "-"
	}
	// A phase that was renumbered keeps its old number in the front matter, and in depends_on.
	oldPhase, _, _ := strings.Cut(from.Keys.Get("phase").String(), "-")
	short := name
	if rest, ok := strings.CutPrefix(name, oldPhase+"-"); ok && !strings.Contains(f.number, "-") {
		short = rest
	}
	for _, isCalled := range []func(planFile) bool{
		func(p planFile) bool { return strings.EqualFold(p.stem, name) },
		func(p planFile) bool {
			return paddedNumber().MatchString(short) && strings.EqualFold(p.ID, series+short)
		},
		func(p planFile) bool { return !isNumber(name) && strings.EqualFold(p.Keys.Get("plan").String(), name) },
	} {
		if at := slices.IndexFunc(f.plans, isCalled); at >= 0 && name != "" && f.plans[at].Item != from.Item {
			return f.plans[at].ID
		}
	}
	return ""
}

// candidatesFor lists the ids and phases that a name may mean in a folder, the likeliest first.
func candidatesFor(name string, wholePhase bool, in *folder) []string {
	code, name := in.cutCode(name)
	first, second, _ := strings.Cut(name, "-")
	ofPhase := in.phase() + "-" + first
	switch task := quickFolder().FindStringSubmatch(strings.TrimPrefix(name, quickDir+"-")); {
	case task != nil && (first == quickDir || strings.Contains(task[1], "-")):
		return []string{quickDir + "-" + task[0], "phase " + quickDir + "-" + task[1]}
	case isNumber(second) && wholePhase:
		return []string{"phase " + name, name}
	case isNumber(second):
		words := strings.Split(name, "-")
		return []string{name, strings.Join(words[:min(len(words), 3)], "-"), strings.Join(words[:2], "-"), "phase " + name}
	case wholePhase:
		return []string{"phase " + first}
	case second != "":
		// 01-foundation is more likely a phase's folder than a plan of this one.
		return []string{name, "phase " + code + first, "phase " + first, ofPhase}
	}
	return []string{ofPhase, strings.Replace(name, ".", "-", 1), name, "phase " + first}
}

// archivedPlans names the plans and phases that GSD moved away with a finished
// milestone. A dependency on one of them is met.
func archivedPlans(fsys fs.FS, s stream) map[string]bool {
	archived := map[string]bool{}
	// A folder that cannot be listed meets no dependency.
	milestones, _ := subfolders(fsys, s.path(milestonesDir))
	for _, milestone := range milestones {
		dir := path.Join(s.path(milestonesDir), milestone)
		kind := phasesDir
		if strings.HasSuffix(milestone, "-"+quickDir) {
			kind = quickDir
		}
		names, _ := subfolders(fsys, dir)
		for _, name := range names {
			files, _ := listFolder(fsys, path.Join(dir, name))
			f := newFolder(place{kind: kind, name: name})
			f.findPlans(files)
			for _, p := range f.plans {
				archived[f.key(f.idOf(p.inside, p.stem))] = true
				for _, name := range f.phaseNames() {
					archived[name] = true
				}
			}
		}
	}
	return archived
}
