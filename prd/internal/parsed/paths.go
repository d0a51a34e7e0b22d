package parsed

import "gitgm/prd/internal/planpath"

// TakePathsFrom gives the item the paths that a text names, for a format that has no field for them.
// The text's first line is the task's title. Paths that the task only cites go to Reads.
func (it *Item) TakePathsFrom(text string) {
	it.Files, it.Reads = planpath.InText(text)
	it.FilesFromText = true
}
