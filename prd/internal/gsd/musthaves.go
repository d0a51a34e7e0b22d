package gsd

import (
	"strconv"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/planpath"
	"gitgm/prd/internal/record"
)

// MustHavesYAML is the block under must_haves in a plan's front matter.
type MustHavesYAML string

// Parse reads it, even if it is not valid YAML.
func (text MustHavesYAML) Parse() prd.MustHaves {
	section := func(key string) *doc.Node {
		block, _ := doc.CutBlock(string(text), key)
		if list, err := doc.ParseYAML(block); err == nil {
			return list
		}
		if key == "truths" {
			return doc.LooseMap(key + ":\n" + block).Get(key)
		}
		return doc.LooseList(block).Get("items")
	}
	if root, err := doc.ParseYAML(string(text)); err == nil {
		section = func(key string) *doc.Node { return root.Get(doc.Fold(key)) }
	}
	must := prd.MustHaves{Truths: section("truths").Strings()}
	for _, n := range section("artifacts").Elements() {
		r := record.Of(n)
		minLines, _ := strconv.Atoi(r.Text("minlines")) // anything else sets no minimum
		for _, name := range planpath.Clean([]string{r.Text("path", "file") + n.Text}) {
			must.Artifacts = append(must.Artifacts, prd.Artifact{
				Path: name, Provides: r.Text("provides"), Contains: r["contains"].Strings(),
				Exports: r.Names([]string{"exports"}), MinLines: minLines,
			})
		}
	}
	for _, n := range section("key_links").Elements() {
		r := record.Of(n)
		must.Links = append(must.Links, prd.Link{From: r.Text("from"), To: r.Text("to"), Via: r.Text("via") + n.Text, Pattern: r.Text("pattern")})
	}
	return must
}
