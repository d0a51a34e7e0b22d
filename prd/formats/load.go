package formats

import (
	"cmp"
	"io/fs"
	"sync"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
)

// LoadOptions adjusts [Load].
type LoadOptions struct {
	// Name picks a plan of another tool, in place of the project's own.
	Name Name
	// SummaryCounts says whether a summary that exists marks its item as done.
	// It is given the paths of the item's file and of the summary. When it is nil, every summary does.
	SummaryCounts func(source, summary string) bool
	// Cache may be shared by the loads of several copies of a plan.
	Cache *Cache
}

// Load reads the plan of a project, whose root is fsys. A project with no plan file has an empty plan.
// A file that cannot be read gives a [*prd.Error]. fsys must be safe for concurrent use.
func Load(fsys fs.FS, opts LoadOptions) (*prd.Plan, error) {
	reading, err := Read(fsys, opts, nil)
	if err != nil {
		return nil, err
	}
	return reading.Plan(fsys), nil
}

// formatsFor lists the formats whose items make up a plan. Another tool's plan is one format, which is only read.
func formatsFor(name Name) []*format.Format {
	tool := toolOf(name.File)
	if tool == nil {
		return all
	}
	read := func(r *format.Reader) (*parsed.Plan, error) {
		plan, err := tool.Read(r, name)
		if err != nil {
			return nil, err
		}
		for _, item := range plan.Items {
			item.OfTool = true
		}
		return plan, nil
	}
	return []*format.Format{{Name: tool.Name, Files: []string{name.File}, Read: read}}
}

// read gathers the items of some formats, and links them.
func read(r *format.Reader, of ...*format.Format) (*parsed.Plan, error) {
	plan := &parsed.Plan{}
	for _, f := range of {
		part, err := f.Read(r)
		if err != nil {
			return nil, err
		}
		parsed.NameItems(part.Items)
		for _, item := range part.Items {
			item.Status = cmp.Or(item.Status, prd.Pending)
			item.ReadOnly = item.ReadOnly || f.Edit == nil
		}
		plan.Append(part)
	}
	if len(plan.Items) > parsed.MaxItems {
		over := plan.Items[parsed.MaxItems]
		return nil, parsed.TooMany(over.Source, over.Line)
	}
	plan.Link()
	return plan, nil
}

// Cache spares parsing a file's front matter again for each copy of the plan that holds it.
// Its zero value is ready and safe for concurrent use, and a nil one remembers nothing.
type Cache struct{ byText sync.Map }

func (c *Cache) parseYAML(text string) (*doc.Node, error) {
	if c == nil {
		return doc.ParseYAML(text)
	}
	parse, _ := c.byText.LoadOrStore(text, sync.OnceValues(func() (*doc.Node, error) { return doc.ParseYAML(text) }))
	return parse.(func() (*doc.Node, error))()
}
