package taskmaster

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
)

// tag is one list of tasks.
type tag struct {
	name string
	// object has the key "tasks".
	object *doc.Node
	// isImplicit is set for a list at the top of the file, as it was before there were tags.
	isImplicit bool
}

// tagList holds a file's tags, in its order.
type tagList []tag

func readTags(r *format.Reader, file string) (tags tagList, found bool, err error) {
	text, found, err := r.ReadData(file)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, found, err
	}
	root, err := doc.ParseJSON(text)
	if err != nil {
		return nil, true, format.InFile(file, err)
	}
	var f doc.Fields
	f.Expect(root, doc.Map, "the file")
	for at, key := range root.Keys {
		if value := root.Values[at]; value.Get("tasks") != nil {
			tags = append(tags, tag{name: key.Text, object: value})
		}
	}
	// The tool leaves an old list behind when it adds a master tag to such a file.
	if list := root.Get("tasks"); list != nil && list.Get("tasks") == nil && tags.index(mainTag) < 0 {
		tags = append(tags, tag{name: mainTag, object: root, isImplicit: true})
	}
	if len(tags) == 0 && len(root.Keys) > 0 {
		f.Fail(root, `it has no "tasks", at the top or under a tag`)
	}
	if f.Err != nil {
		return nil, true, format.InFile(file, f.Err)
	}
	return tags, true, nil
}

func (tags tagList) index(name string) int {
	return slices.IndexFunc(tags, func(t tag) bool { return t.name == name })
}

// partFor returns the Part that names a tag. It is empty for master, and in a file that has no tags to choose from.
func (tags tagList) partFor(name string) string {
	if name == mainTag || len(tags) == 1 && tags[0].isImplicit {
		return ""
	}
	return name
}

// pick returns the tag that a Part names.
func (tags tagList) pick(name format.Name) (tag, error) {
	wanted := name.Part
	if wanted == "" && len(tags) == 1 {
		return tags[0], nil
	}
	if wanted == "" {
		wanted = mainTag
	}
	if at := tags.index(wanted); at >= 0 {
		return tags[at], nil
	}
	var names []string
	for _, t := range tags {
		names = append(names, fmt.Sprintf("%.80q", t.name))
	}
	return tag{}, fmt.Errorf("it has no tag %.80q, only %s; name one with --plan %s#TAG", wanted, strings.Join(names, ", "), name.File)
}
