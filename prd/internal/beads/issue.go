package beads

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/statusword"
)

// The statuses that beads has built in. Tombstones are the deleted issues of older releases.
const (
	open       = "open"
	inProgress = "in_progress"
	hooked     = "hooked"
	blocked    = "blocked"
	deferred   = "deferred"
	pinned     = "pinned"
	closed     = "closed"
	tombstone  = "tombstone"
)

// issue is one line of the export.
type issue struct {
	line                                   int
	id, title, status, kind, assignee      string
	description, design, acceptance, notes string
	priority                               int
	labels                                 []string
	dependencies                           []dependency
	updatedAt, deferUntil                  time.Time
	// awaits is what a gate waits for, such as "human" or "gh:pr".
	awaits string
	// marker is the key that says that this is no work, or "".
	marker string

	// children are its direct ones, and ancestors its unfinished parents and theirs, the nearest first.
	children, ancestors []*issue
}

// dependency says that an issue stands in some relation to the target.
type dependency struct {
	kind, target string
	// anyChild is set when one closed child is enough for a waits-for.
	anyChild bool
}

// isSettled reports whether the issue neither blocks others nor is blocked.
func (i *issue) isSettled() bool { return i.status == closed || i.status == pinned }

// parseIssues returns the issues that are not deleted. A union merge repeats an id; then the last update counts.
func parseIssues(text string) ([]*issue, error) {
	var issues []*issue
	position := map[string]int{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		next, err := parseLine(line, number)
		if fault, ok := errors.AsType[*doc.Error](err); ok {
			return nil, &doc.Error{Line: number, Cause: fault.Cause + "; beads writes one whole issue on each line, and `bd export` writes the file anew"}
		}
		if next == nil {
			continue
		}
		at, repeated := position[next.id]
		if !repeated {
			position[next.id] = len(issues)
			issues = append(issues, next)
		} else if !next.updatedAt.Before(issues[at].updatedAt) {
			issues[at] = next
		}
	}
	return slices.DeleteFunc(issues, func(i *issue) bool { return i.status == tombstone }), nil
}

// parseLine returns nil for a line that is blank, or a record of another kind, such as a memory. Its error is a *doc.Error.
func parseLine(line string, number int) (*issue, error) {
	if strings.TrimSpace(line) == "" {
		return nil, nil
	}
	object, err := doc.ParseJSON(line)
	if err != nil {
		return nil, err
	}
	var f doc.Fields
	f.Expect(object, doc.Map, "a line of the export")
	if !isIssue(object) {
		return nil, nil
	}
	i := &issue{
		line:         number,
		id:           f.Text(object, "id"),
		title:        f.Text(object, "title"),
		status:       cmp.Or(f.Text(object, "status"), open),
		kind:         f.Text(object, "issuetype"),
		assignee:     f.Text(object, "assignee"),
		awaits:       f.Text(object, "awaittype"),
		description:  object.Get("description").String(),
		design:       object.Get("design").String(),
		acceptance:   object.Get("acceptancecriteria").String(),
		notes:        object.Get("notes").String(),
		labels:       object.Get("labels").Strings(),
		priority:     priorityOf(f.Text(object, "priority")),
		dependencies: dependenciesOf(&f, object),
		deferUntil:   deferralOf(&f, object),
	}
	// It only picks among repeats, so one that is no time counts as the oldest.
	i.updatedAt, _ = time.Parse(time.RFC3339, object.Get("deletedat", "updatedat").String())
	for _, key := range []string{"pinned", "ephemeral", "wisp", "is_template"} {
		if statusword.IsYes(f.Text(object, doc.Fold(key))) {
			i.marker = key
		}
	}
	if i.id == "" {
		f.Fail(object, `the issue has no "id"`)
	}
	return i, f.Err
}

// isIssue goes by the keys as they are spelled, since folding would take "type" for "_type".
func isIssue(object *doc.Node) bool {
	for at, key := range object.Keys {
		if key.Text == "_type" {
			return object.Values[at].String() == "issue"
		}
	}
	return true
}

// priorityOf reads 0 to 4, or "P1". Anything else is what a new issue gets.
func priorityOf(text string) int {
	const usual = 2
	priority, err := strconv.Atoi(strings.TrimLeft(text, "Pp"))
	if err != nil {
		return usual
	}
	return priority
}

func dependenciesOf(f *doc.Fields, object *doc.Node) []dependency {
	var dependencies []dependency
	for _, entry := range f.Objects(object, "dependencies") {
		d := dependency{
			kind:     cmp.Or(f.Text(entry, "type"), "blocks"),
			target:   f.Text(entry, "dependsonid"),
			anyChild: strings.Contains(entry.Get("metadata").String(), "any-children"),
		}
		if d.target == "" {
			f.Fail(entry, `a dependency has no "depends_on_id"`)
		}
		dependencies = append(dependencies, d)
	}
	return dependencies
}

func deferralOf(f *doc.Fields, object *doc.Node) time.Time {
	text := f.Text(object, "deferuntil")
	if text == "" {
		return time.Time{}
	}
	until, err := time.Parse(time.RFC3339, text)
	if err != nil {
		f.Fail(object, fmt.Sprintf(`"defer_until" should be a time such as 2030-01-31T09:00:00Z, and is %.40q`, text))
	}
	return until
}
