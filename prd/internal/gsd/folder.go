package gsd

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/planpath"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

// planFile is the item of one PLAN.md.
type planFile struct {
	*parsed.Item
	// inside is its path from its folder, and stem its name without the word PLAN.
	inside, stem string
	// followsPrevious is set for a plan with no front matter, which runs in the order of its number.
	followsPrevious bool
	// closesGaps is set for a plan that was written after its phase was verified. Those count their waves anew.
	closesGaps bool
	// isClosable is set when its summary does not say that it is done, and GSD takes it for done all the same.
	isClosable bool
}

// folder is what a phase or a quick task holds.
type folder struct {
	numbering
	// plans are in the order of their numbers.
	plans    []planFile
	problems []prd.Problem
	// isVerified is set once GSD has judged the whole of it, whatever it found.
	isVerified bool
}

func newFolder(at place) *folder { return &folder{numbering: numbering{place: at}} }

func (f *folder) read(r *format.Reader) error {
	files, err := listFolder(r.FS, f.dir())
	if err != nil {
		return err
	}
	f.findPlans(files)
	if len(f.plans) == 0 {
		return nil
	}
	f.isVerified = slices.ContainsFunc(files, func(file string) bool { return strings.HasSuffix(file, "VERIFICATION.md") })
	background, decisions := f.readBackground(r, files)
	for i := range f.plans {
		p := &f.plans[i]
		if err := f.readPlan(r, p); err != nil {
			return err
		}
		p.Background = background
		p.Decisions = append(p.Decisions, decisions...)
		if f.isBacklog() {
			p.Inherit(prd.Hold{Reason: prd.Backlog, Word: "phase " + f.number, Line: 1})
		}
	}
	// Of two plans with one number, that with no more to its name goes first.
	slices.SortStableFunc(f.plans, func(a, b planFile) int {
		return cmp.Or(label.CompareNumbers(f.key(a.ID), f.key(b.ID)), strings.Compare(a.stem, b.stem))
	})
	for i, summary := range f.pairSummaries(files) {
		if summary != "" {
			readSummary(r, &f.plans[i], path.Join(f.dir(), summary))
		}
	}
	return nil
}

// findPlans picks the plans among the folder's files, and tells from them how it is numbered. It reads none.
func (f *folder) findPlans(files []string) {
	var stems []string
	for _, inside := range files {
		if stem, isPlan := stemOf(inside, planWord); isPlan {
			stems = append(stems, stem)
			f.plans = append(f.plans, planFile{inside: inside, stem: stem})
		}
	}
	f.numbering = numberingOf(f.place, stems)
}

// listFolder returns the paths, from a folder, of its files and of those in its nested folder.
func listFolder(fsys fs.FS, dir string) ([]string, error) {
	var files []string
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		entries, err := fs.ReadDir(fsys, path.Join(dir, queue[0]))
		if err != nil {
			return nil, format.InFile(path.Join(dir, queue[0]), err)
		}
		for _, entry := range entries {
			inside := path.Join(queue[0], entry.Name())
			if !entry.IsDir() {
				files = append(files, inside)
			} else if inside == nestedDir {
				queue = append(queue, inside)
			}
		}
	}
	return files, nil
}

// readBackground returns the paths of the folder's context and research, and what the context settles.
func (f *folder) readBackground(r *format.Reader, files []string) (background, decisions []string) {
	for _, inside := range files {
		isContext := strings.HasSuffix(inside, "CONTEXT.md")
		if !isContext && !strings.HasSuffix(inside, "RESEARCH.md") {
			continue
		}
		name := path.Join(f.dir(), inside)
		background = append(background, name)
		if isContext {
			context, _, _ := r.Read(name) // decisions only inform a prompt, so a bad file here spoils no plan
			decisions = append(decisions, decisionsIn(context.Body)...)
		}
	}
	return background, decisions
}

// deletedKey lists the files that a plan deletes, which GSD keeps apart from those that it modifies.
const deletedKey = "filesdeleted"

func deletedFiles(keys *doc.Node) []string {
	return planpath.Clean(record.Record{deletedKey: keys.Get(deletedKey)}.Names([]string{deletedKey}))
}

func (f *folder) readPlan(r *format.Reader, p *planFile) error {
	name := path.Join(f.dir(), p.inside)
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
		f.problems = append(f.problems, prd.Problem{Kind: prd.Loose, File: name, Line: fault.Line, Cause: cause})
	}
	item := record.Item(keys)
	item.ID = f.idOf(p.inside, p.stem)
	item.Phase = f.codedPhase()
	item.Status = prd.Pending // only its summary says that it is done
	item.Source = name
	item.Line = 1
	item.WholeFile = true
	item.Summary = path.Join(f.dir(), newSummaryName(p.inside))
	item.Text = strings.TrimSpace(body)
	item.Subject = cmp.Or(item.Subject, subjectOf(body), keys.Get("slug").String(), f.subject())
	item.Acceptance = append(item.Acceptance, prose.ListEntries(element(body, "success_criteria"))...)
	for _, deleted := range deletedFiles(keys) {
		if !slices.Contains(item.Files, deleted) {
			item.Files = append(item.Files, deleted)
		}
	}
	p.closesGaps = statusword.IsYes(keys.Get("gapclosure").String())
	if p.closesGaps && item.Wave != "" {
		item.Wave += " of the gaps"
	}
	if mustHaves != "" {
		item.Promises = MustHavesYAML(mustHaves)
	}
	p.Item = item
	p.followsPrevious = !hasFront || keys.Kind != doc.Map
	return nil
}
