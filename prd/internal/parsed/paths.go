package parsed

import "gitgm/prd/internal/planpath"

// TakePathsFrom gives the item the paths that a text names, for a format that has no field for them.
func (it *Item) TakePathsFrom(text string) {
	it.Files = planpath.Mentioned(text)
	it.FilesFromText = true
}
