// Package formats reads and edits a project's plan, in whichever formats it is written.
package formats

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"gitgm/prd"
	"gitgm/prd/internal/gsd"
)

type (
	LoadOptions = prd.LoadOptions
	Editor      = prd.Editor
	Cache       = prd.Memo
)

func Load(fsys fs.FS, opts LoadOptions) (*prd.Plan, error) { return prd.Load(fsys, opts) }
func IsPlanFile(file string) bool                          { return prd.IsPlanFile(file) }
func Roots() []string                                      { return prd.Roots() }
func ListFiles() []string                                  { return prd.ListFiles() }
func Locations() string                                    { return ".prd, .gm/prd.yml and .planning/phases" }
func IsToolFolder(name string) bool                        { return name == ".planning" }
func ToolFolderOf(file string) string {
	if strings.HasPrefix(file, ".planning/") {
		return ".planning"
	}
	return ""
}
func IsPlanning(file string) bool   { return IsPlanFile(file) || ToolFolderOf(file) != "" }
func IsStatusFile(file string) bool { return gsd.IsBook(file) }
func IsShared(file string) bool {
	return IsStatusFile(file) || slices.Contains([]string{".prd", ".gm/prd.yml", ".planning/REQUIREMENTS.md"}, file)
}
func IsSummary(file string) bool {
	name := path.Base(file)
	return strings.HasSuffix(name, "-SUMMARY.md") || name == "SUMMARY.md" && ToolFolderOf(file) != ""
}
func IsSummaryOf(file string, item prd.Item) bool {
	return item.Summary == file || item.Summary == "" && path.Base(file) == item.ID+"-SUMMARY.md"
}
func CanRemove(item prd.Item) bool                               { return item.Summary == "" }
func SetStatus(change *prd.Change, word string) bool             { return change.SetStatus(word) }
func SummaryHold(item prd.Item, text string) prd.Hold            { return prd.SummaryHold(item.Summary, text) }
func Summary(files fs.FS, done prd.Completion) map[string][]byte { return gsd.Summary(files, done) }
func SummaryAndStatusFiles(files fs.FS, done prd.Completion) (map[string][]byte, error) {
	return gsd.Books(files, done)
}
func StatusFiles(files fs.FS, plan *prd.Plan, done []prd.Item, date time.Time) map[string][]byte {
	return gsd.Standing(files, plan, done, date)
}
