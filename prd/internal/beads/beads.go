// Package beads reads the export of the beads issue tracker: one JSON object a line.
package beads

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
)

const folder = ".beads"

// Tool is the format of beads.
var Tool = &format.Tool{
	Name:       "beads",
	Folders:    []string{folder},
	ChangeWith: "bd update, and then bd export",
	IsPlanFile: isExport,
	Find:       find,
	Read:       read,
}

var (
	// usualNames are those that beads has given its export, today's first.
	usualNames = []string{"issues.jsonl", "beads.jsonl"}
	// otherLogs lie beside the export, and hold no work.
	otherLogs = []string{"interactions.jsonl", "deletions.jsonl", "routes.jsonl", "events.jsonl", "molecules.jsonl"}
)

func isExport(file string) bool {
	inFolder := strings.Contains("/"+file, "/"+folder+"/")
	return inFolder && path.Ext(file) == ".jsonl" && !slices.Contains(otherLogs, path.Base(file))
}

// find returns one export at most: any other is a leftover, or a copy that a merge made.
func find(r *format.Reader) ([]string, error) {
	for _, name := range append(configuredNames(r), usualNames...) {
		file := path.Join(folder, name)
		if !isExport(file) {
			continue
		}
		_, err := fs.Stat(r.FS, file)
		if err == nil {
			return []string{file}, nil
		}
		if !format.IsAbsent(err) {
			return nil, format.InFile(file, err)
		}
	}
	return nil, nil
}

// configuredNames returns what the settings call the export. Older releases kept that in metadata.json.
func configuredNames(r *format.Reader) []string {
	config := r.Settings(folder+"/config.yaml", doc.ParseYAML)
	metadata := r.Settings(folder+"/metadata.json", doc.ParseJSON)
	return slices.Concat(config.Get("export.path").Strings(), config.Get("export").Get("path").Strings(), metadata.Get("jsonlexport").Strings())
}
