// Package formats reads and edits a project's plan, in whichever formats it is written, and answers
// every question about their files. No other package knows a format's file names.
//
// [Load] reads a plan, and [Editor] changes its files.
package formats

import (
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/gm"
	"gitgm/prd/internal/gsd"
)

// all lists the formats. A project's plan is the items of all of them, in this order.
var all = []*format.Format{
	gm.Format,
	gsd.Format,
}
