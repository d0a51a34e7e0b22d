package gsd

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
)

// activeVariable names the workstream of one terminal or agent. It goes before the file that all share.
const activeVariable = "GSD_WORKSTREAM"

// active is the workstream that GSD would work on. Its zero value says that none is marked.
type active struct {
	stream stream
	// others is the hold of the plans outside it.
	others prd.Hold
}

// activeWorkstream passes over a name that no workstream has, as GSD does.
func activeWorkstream(r *format.Reader, workstreams []string) active {
	if len(workstreams) == 0 {
		return active{}
	}
	hold := prd.Hold{Reason: prd.NeedsPerson, Line: 1}
	name := strings.TrimSpace(r.Getenv(activeVariable))
	hold.Word = activeVariable + "=" + name
	if !slices.Contains(workstreams, name) {
		file, _, _ := r.Read(activeFile) // one that cannot be read marks none
		name = strings.TrimSpace(file.Body)
		hold.File = activeFile
		hold.Word = name
	}
	if !slices.Contains(workstreams, name) {
		return active{}
	}
	return active{stream: stream(name), others: hold}
}

// hold leaves a plan outside the active workstream to a person: it may be another team's, or long given up.
// The root's quick tasks belong to no workstream.
func (a active) hold(at place, item *parsed.Item) {
	isEveryones := at.stream == root && at.isQuick()
	if a.stream != root && at.stream != a.stream && !isEveryones {
		item.Inactive = true
		item.Inherit(a.others)
	}
}
