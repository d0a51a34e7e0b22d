package agent

import (
	"fmt"
	"slices"
	"sync"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/search"
)

// editScan is the hook's own search for an edit's new functions. It has no event if there are none.
type editScan struct {
	*search.Result
	event ledger.Body
	err   error
}

// scanBeside starts the search, which the gates need not wait for. A panic in it comes out where its result is taken.
func scanBeside(project *gates.Project, contents map[string][]byte) func() editScan {
	result := sync.OnceValue(func() (scan editScan) {
		scan.Result, scan.event, scan.err = search.Nearest(project, contents)
		return scan
	})
	go func() {
		defer func() { _ = recover() }()
		result()
	}()
	return result
}

// nearest records an edit's scan, and names the close functions that no finding has.
func (h *hook) nearest(project *gates.Project, scan editScan, findings []gates.Finding) (string, error) {
	const shown = 3
	if scan.err != nil || scan.event == nil {
		return "", scan.err
	}
	isNewScan, err := h.session.IsNews("scan", fmt.Sprint(scan.event))
	h.noteFailure(err)
	if isNewScan {
		_, err := project.Record(scan.event)
		h.noteFailure(err)
	}
	var lines []string
	for _, hit := range scan.Hits {
		named := slices.ContainsFunc(findings, func(f gates.Finding) bool {
			return slices.ContainsFunc(f.Related, func(r gates.Related) bool { return r.Path == hit.Path && r.Symbol == hit.Symbol })
		})
		if !hit.Close || named || len(lines) == shown {
			continue
		}
		news, err := h.session.IsNews("near", hit.Like, hit.Path, hit.Symbol)
		if err != nil {
			return "", err
		}
		if news {
			place := fmt.Sprintf("%s:%d", hit.Path, hit.Line)
			if hit.Lane != scan.Lane {
				place += " in " + hit.Lane
			}
			lines = append(lines, fmt.Sprintf("%s is near %s (%s): %s", hit.Like, hit.Symbol, place, hit.Evidence))
		}
	}
	return listed("git gm found functions near your new ones. Use one if it does the job:", lines), nil
}
