package gates

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// Justified is a justification as it was recorded.
type Justified struct {
	Lane string `json:"lane"`
	ledger.Justification
	// Files counts the lane's new files that it covers now.
	Files int `json:"files"`
}

// Justify records why the code at a path had to be written. The path is read
// as for Allow, and need not exist yet.
func (p *Project) Justify(record ledger.Justification) (*Justified, error) {
	for _, step := range []struct{ flag, reason, what string }{
		{"native", record.Native, "the language and its standard library"},
		{"library", record.Library, "the project's dependencies"},
		{"structure", record.Structure, "a table and a pipeline"},
	} {
		if isBlank(step.reason) {
			return nil, fmt.Errorf("say in --%s why %s did not serve", step.flag, step.what)
		}
	}
	lane, err := p.CurrentLane()
	if err != nil {
		return nil, err
	}
	record.Path, err = typedPath(p.Repo(), lane, record.Path, nil)
	if err != nil {
		return nil, err
	}
	if record.Path == "" || record.Path == "./" {
		return nil, errors.New("name the new file or its folder: one record cannot speak for the whole repository")
	}
	added := slices.DeleteFunc(slices.Clone(lane.Changes), func(c gitops.Change) bool { return c.Old.IsFile() || !record.Covers(c.Path) })
	_, err = p.Record(record)
	return &Justified{Lane: lane.Name, Justification: record, Files: len(added)}, err
}

// isBlank reports whether a reason is empty, or still the dots of the command that was suggested.
func isBlank(reason string) bool { return strings.Trim(reason, ". \t\r\n…") == "" }
