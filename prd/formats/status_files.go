package formats

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"gitgm/gitops/textfile"
	"gitgm/prd"
	"gitgm/prd/internal/format"
)

// IsStatusFile reports whether a file says where the whole project stands, and is rewritten as items get done.
func IsStatusFile(file string) bool {
	for _, f := range all {
		for _, status := range f.StatusFiles {
			if matchesAny(status.Patterns, file) {
				return true
			}
		}
	}
	return false
}

func matchesAny(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, file) // a format's patterns are valid
		return matches
	})
}

// statusFile is one that a project has, as text. fault is set if it is no text.
type statusFile struct {
	format.StatusFile
	of         *format.Format
	path, text string
	saved      textfile.Encoding
	fault      error
}

// readStatusFiles passes over those that are missing: a project need not have them, and no item's completion depends on them.
func readStatusFiles(files fs.FS) []statusFile {
	var found []statusFile
	for _, f := range all {
		for _, status := range f.StatusFiles {
			for _, pattern := range status.Patterns {
				names, _ := fs.Glob(files, pattern) // a format's patterns are valid
				for _, name := range names {
					content, err := fs.ReadFile(files, name)
					if err != nil {
						continue
					}
					text, saved, err := textfile.Decode(content)
					found = append(found, statusFile{StatusFile: status, of: f, path: name, text: text, saved: saved, fault: err})
				}
			}
		}
	}
	return found
}

// IsSummary reports whether a file is named like the summary of an item.
func IsSummary(file string) bool {
	return slices.ContainsFunc(all, func(f *format.Format) bool { return f.Summaries != nil && f.Summaries.IsSummary(file) })
}

// IsSummaryOf reports whether a file is an item's summary. Where the item's own format has none, its name decides.
func IsSummaryOf(file string, item prd.Item) bool {
	if item.Summary != "" {
		return file == item.Summary
	}
	return slices.ContainsFunc(all, func(f *format.Format) bool {
		return f.Summaries != nil && path.Base(file) == f.Summaries.NameFor(item.ID)
	})
}

// RecordsCompletion reports whether an item's format has a summary or status files to write once it is done.
func RecordsCompletion(item prd.Item) bool {
	f := formatOf(item.Source)
	return f != nil && (f.Summaries != nil || len(f.StatusFiles) > 0)
}

// summariesOf returns nil for an item whose format has no summaries.
func summariesOf(item prd.Item) *format.Summaries {
	if f := formatOf(item.Source); f != nil {
		return f.Summaries
	}
	return nil
}

// SummaryHold returns what the text of an item's summary says against its being done. Its Reason is empty if it is.
func SummaryHold(item prd.Item, text string) prd.Hold {
	summaries := summariesOf(item)
	if summaries == nil {
		return prd.Hold{}
	}
	return summaries.Hold(item.Summary, text)
}

// Summary returns the summary of a finished item by its path, or nothing if its format has none.
// It is the agent's own, if files holds one.
func Summary(files fs.FS, done prd.Completion) map[string][]byte {
	summaries := summariesOf(done.Item)
	if summaries == nil {
		return nil
	}
	return map[string][]byte{done.Item.Summary: summaries.Write(files, done)}
}

// StatusFiles returns the status files by their paths, as they are once these items are done, in this order.
// It leaves out one that is missing, unchanged or no text.
func StatusFiles(files fs.FS, plan *prd.Plan, done []prd.Item, date time.Time) map[string][]byte {
	updated := map[string][]byte{}
	for _, status := range readStatusFiles(files) {
		text := status.text
		for _, item := range done {
			if status.fault == nil && status.of.HoldsItems(item.Source) {
				text = status.Update(status.path, text, plan, item, date)
			}
		}
		if text != status.text {
			updated[status.path] = status.saved.Encode(text)
		}
	}
	return updated
}

// UnreadableStatusFiles says which status files are not kept current because they are no text, and how to convert them.
func UnreadableStatusFiles(files fs.FS) []*prd.Error {
	var faults []*prd.Error
	for _, status := range readStatusFiles(files) {
		if unreadable, ok := errors.AsType[*textfile.Error](status.fault); ok {
			faults = append(faults, &prd.Error{File: status.path, Line: unreadable.Line, Cause: unreadable.Explain(status.path)})
		}
	}
	return faults
}

// SummaryAndStatusFiles returns all that is to be written once an item's work is in these files, which hold its plan.
func SummaryAndStatusFiles(files fs.FS, done prd.Completion) (map[string][]byte, error) {
	plan, err := Load(files, LoadOptions{})
	if err != nil {
		return nil, err
	}
	updated := StatusFiles(files, plan, []prd.Item{done.Item}, done.Date)
	if item, _ := plan.Item(done.Item.ID); !item.Done() {
		maps.Copy(updated, Summary(files, done))
	}
	return updated, nil
}
