// Package gm is the format of .prd and .gm/prd.yml. Either file may hold JSON, YAML or a Markdown
// checklist; this package tells which, and leaves the syntax to itemlist and checklist.
package gm

import (
	"gitgm/prd/internal/format"
)

const prdFile = ".prd"

// fileNames are in the order of reading.
var fileNames = []string{prdFile, ".gm/prd.yml", ".gm/prd.yaml"}

// Format is gm's own plan, in which git gm also starts a new one.
var Format = &format.Format{
	Name:     "gm",
	Files:    fileNames,
	Read:     read,
	Add:      add,
	Edit:     edit,
	Remove:   remove,
	WriteIDs: writeIDs,
}
