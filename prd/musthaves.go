package prd

import (
	"strconv"

	"gitgm/prd/internal/doc"
)

// MustHaves is what a GSD plan promises will hold when it is done.
type MustHaves struct {
	Truths    []string
	Artifacts []Artifact
	Links     []Link
}

// Artifact is a file that must exist.
type Artifact struct {
	Path     string
	Provides string
	Contains []string
	Exports  []string
	MinLines int
}

// Link is a connection that must exist. From and To are often paths, and
// sometimes prose. Pattern is a JavaScript regular expression.
type Link struct {
	From, To, Via, Pattern string
}

// MustHaves returns a GSD plan's must_haves, even from YAML that is not valid.
func (it Item) MustHaves() MustHaves {
	section := func(key string) *doc.Node {
		block, _ := doc.CutBlock(it.mustHaves, key)
		if list, err := doc.ParseYAML(block); err == nil {
			return list
		}
		if key == "truths" {
			return doc.LooseMap(key + ":\n" + block).Get(key)
		}
		return doc.LooseList(block).Get("items")
	}
	if root, err := doc.ParseYAML(it.mustHaves); err == nil {
		section = func(key string) *doc.Node { return root.Get(doc.Fold(key)) }
	}
	must := MustHaves{Truths: section("truths").Strings()}
	for _, n := range section("artifacts").Elements() {
		r := recordOf(n)
		minLines, _ := strconv.Atoi(r.text("minlines")) // anything else sets no minimum
		for _, name := range cleanPaths([]string{r.text("path", "file") + n.Text}) {
			must.Artifacts = append(must.Artifacts, Artifact{
				Path: name, Provides: r.text("provides"), Contains: r["contains"].Strings(),
				Exports: r.names([]string{"exports"}), MinLines: minLines,
			})
		}
	}
	for _, n := range section("key_links").Elements() {
		r := recordOf(n)
		must.Links = append(must.Links, Link{From: r.text("from"), To: r.text("to"), Via: r.text("via") + n.Text, Pattern: r.text("pattern")})
	}
	return must
}
