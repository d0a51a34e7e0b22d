// Package record reads and writes the keys of an item, such as files and blockedBy, under all their spellings.
// The keys are the same in JSON, in YAML, in a box's comment and in front matter.
package record

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/planpath"
	"gitgm/prd/internal/statusword"
)

// The spellings of each key, folded, with the preferred one first.
var (
	IDKeys      = []string{"id", "taskid", "slug"}
	SubjectKeys = []string{"subject", "title", "text", "task", "name", "summary"}
	// TitleKeys are the SubjectKeys that show a map to be an item. Many other things have a name.
	TitleKeys      = SubjectKeys[:4]
	StatusKeys     = []string{"status", "state"}
	DoneKeys       = []string{"completed", "done", "passes"}
	BlockedByKeys  = []string{"blockedby", "dependson", "dependencies", "deps", "depends", "needs", "after", "requires", "prerequisites", "waitsfor", "blockers"}
	blockingKeys   = []string{"blocking", "blocks"}
	ReplacedByKeys = []string{"supersededby", "replacedby"}
	replacesKeys   = []string{"supersedes", "replaces"}
	filesKeys      = []string{"files", "filesmodified", "file", "paths", "filescreated", "fileschanged", "filestomodify", "filestocreate", "affectedfiles", "writes", "touches", "modifies"}
	readsKeys      = []string{"reads", "filesread"}
	resourcesKeys  = []string{"resources", "resource"}
	acceptanceKeys = []string{"acceptance", "acceptancecriteria"}
	textKeys       = []string{"description", "details", "notes", "text"}
	// MemberKeys hold the items of a phase or an epic.
	MemberKeys = []string{"items", "tasks", "stories"}
)

// Record is an item's keys, folded by [doc.Fold].
type Record map[string]*doc.Node

// Of returns the keys of a map. Any other node has none.
func Of(n *doc.Node) Record {
	r := make(Record, len(n.Keys))
	for i, key := range n.Keys {
		r[doc.Fold(key.Text)] = n.Values[i]
	}
	return r
}

// Text returns the first value under the keys that is not empty.
func (r Record) Text(keys ...string) string {
	for _, key := range keys {
		if text := r[key].String(); text != "" {
			return text
		}
	}
	return ""
}

// Names gathers lists under any of the keys. A lone string is split at commas.
func (r Record) Names(keys []string) []string { return r.gather(keys, namesIn) }

// gather joins the lists under any of the keys. A scalar is split at its commas, and listed reads any other value.
func (r Record) gather(keys []string, listed func(*doc.Node) []string) []string {
	var all []string
	for _, key := range keys {
		if n := r[key]; n != nil && n.Kind == doc.Scalar {
			all = append(all, doc.SplitCommas(n.Text)...)
		} else {
			all = append(all, listed(n)...)
		}
	}
	return slices.DeleteFunc(all, statusword.IsNothing)
}

func namesIn(n *doc.Node) (names []string) {
	for _, element := range n.Elements() {
		if inner := element.Get("id", "path", "file", "name"); inner != nil {
			element = inner
		}
		names = append(names, element.Strings()...)
	}
	return names
}

// aliases are the item's other names: its earlier subjects, and the ids of its steps.
func (r Record) aliases() []string {
	names := r["formerly"].Strings()
	for _, key := range append([]string{"subtasks", "steps"}, MemberKeys...) {
		for _, step := range r[key].Elements() {
			names = append(names, step.Get(IDKeys...).Strings()...)
		}
	}
	return names
}

// paths gathers the paths under any of the keys, as they are written.
func (r Record) paths(keys []string) []string { return r.gather(keys, pathsIn) }

// pathsIn also reads {create: [a.go], modify: [b.go]} and {a.go: why}.
func pathsIn(n *doc.Node) []string {
	if n == nil || n.Kind == doc.Scalar {
		return n.Strings()
	}
	if inner := n.Get("path", "file", "name", "id"); inner != nil {
		return pathsIn(inner)
	}
	var paths []string
	for i, value := range n.Values {
		if n.Kind == doc.Map && (strings.ContainsAny(n.Keys[i].Text, "./*") || planpath.IsBareFile(n.Keys[i].Text)) {
			paths = append(paths, n.Keys[i].Text)
		} else {
			paths = append(paths, pathsIn(value)...)
		}
	}
	return paths
}
