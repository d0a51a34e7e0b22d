package prd

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"gitgm/prd/internal/doc"
)

// gsdKeys are GSD's own names for fields, under which a new one is written.
var gsdKeys = map[string]string{"files": "files_modified", "blockedBy": "depends_on", "subject": "title"}

// editGSD is the revision of a GSD plan. Its status is in its summary once it has one.
func (l *loader) editGSD(item Item, change Change) ([]rewrite, error) {
	if change.Text != nil {
		return nil, &Error{File: item.Source, Cause: "a GSD plan's description is its body: change that in the file itself"}
	}
	status := change.Status
	change.Status = nil
	inSummary, err := l.editSummary(item, status, change.Hold)
	if err != nil {
		return nil, err
	}
	var releases []field
	for _, mark := range item.holdMarks() {
		if status != nil && *status == Pending && mark.release.Key != resumeKey {
			releases = append(releases, fieldOf(mark.release))
		}
	}
	if len(inSummary) > 0 {
		change.Hold = nil
	}
	planChanges := len(change.fields())+len(change.AddFiles)+len(releases) > 0
	if !planChanges && (status != nil || len(inSummary) > 0) {
		return inSummary, nil
	}
	file, body, err := l.editFrontMatter(item.Source, len(releases) > 0 || change.Hold != nil, func(root *doc.Node) []field {
		return slices.Concat(releases, change.fieldsFor(root))
	}, item.BlockedBy)
	return append([]rewrite{{item.Source, file, body}}, inSummary...), err
}

// editSummary lets a plan that was stopped resume, or gives its summary another status.
func (l *loader) editSummary(item Item, status *Status, hold *string) ([]rewrite, error) {
	if status == nil && hold == nil {
		return nil, nil
	}
	refuse := func(cause string) ([]rewrite, error) { return nil, &Error{File: item.Source, Cause: cause} }
	switch {
	case status != nil && *status == InProgress:
		return refuse("a GSD plan is in progress once a lane starts it")
	case !item.said.summarised && status != nil && *status == Completed:
		return refuse("a GSD plan is done once it is finished, or its summary is committed")
	case !item.said.summarised:
		return nil, nil
	case item.Done() && (status == nil || *status != Completed):
		return refuse("its summary says that it is done: to do it again, delete " + item.Summary)
	}
	file, _, err := l.read(item.Summary)
	if err == nil {
		err = unresolved(item.Summary, file.Body)
	}
	if err != nil {
		return nil, err
	}
	body := setInSummary(file.Body, resumeKey, "true")
	if hold != nil {
		body = setInSummary(withoutResume(file.Body), "status", strconv.Quote(*hold))
	} else if *status == Completed {
		body = CompleteSummary(file.Body)
	}
	return []rewrite{{item.Summary, file, body}}, nil
}

// editFrontMatter sets fields in a GSD plan. A plan with no front matter gets some only for its status, and then keeps what it waits for.
func (l *loader) editFrontMatter(name string, forStatus bool, fieldsFor func(*doc.Node) []field, waitsFor []string) (doc.File, string, error) {
	file, _, err := l.read(name)
	if err != nil {
		return file, "", err
	}
	if _, _, hasFront := doc.FrontMatter(file.Body); !hasFront && forStatus {
		file.Body = "---\ndepends_on: [" + strings.Join(waitsFor, ", ") + "]\n---\n" + file.Body
	}
	front, _, hasFront := doc.FrontMatter(file.Body)
	if !hasFront {
		return file, "", &Error{File: name, Line: 1, Cause: "it has no front matter: begin it with two lines of ---, and with depends_on between them if it waits for a plan"}
	}
	// The blank lines that front opens with stand for the rule and what is above it.
	start := strings.Index(file.Body, "---")
	start += strings.IndexByte(file.Body[start:], '\n') + 1
	padding := strings.Repeat("\n", strings.Count(file.Body[:start], "\n"))
	if start < len("---\n") || !strings.HasPrefix(front, padding) {
		return file, "", &Error{File: name, Line: 1, Cause: "its front matter does not end"}
	}
	edited, err := setInFrontMatter(name, front, fieldsFor)
	return file, file.Body[:start] + strings.TrimPrefix(edited, padding) + file.Body[start+len(front)-len(padding):], err
}

func setInFrontMatter(name, front string, fieldsFor func(*doc.Node) []field) (string, error) {
	// As in reading, must_haves need not parse. Its lines keep their numbers.
	parse := func() (*doc.Node, error) {
		_, rest := doc.CutBlock(front, "must_haves")
		root, err := doc.ParseYAML(rest)
		if fault, ok := errors.AsType[*doc.Error](err); ok {
			return nil, neverRewritten(name, fault)
		} else if err == nil && root.Kind != doc.Map && root.Kind != doc.Null {
			err = &Error{File: name, Line: root.Line, Cause: "its front matter holds no keys"}
		}
		return root, err
	}
	root, err := parse()
	if err != nil {
		return "", err
	}
	var fields []doc.Field
	for _, f := range fieldsFor(root) {
		at := root.Index(f.spellings...)
		if at >= 0 {
			f.Key = root.Keys[at].Text
		} else if own, ok := gsdKeys[f.Key]; ok {
			f.Key = own
		}
		if text, isText := f.Value.(string); isText && f.Key == "wave" {
			if number, err := strconv.Atoi(text); err == nil {
				f.Value = number
			}
		}
		fields = append(append(fields, f.Field), f.twinsIn(root, at)...)
	}
	for _, f := range fields {
		if front, err = (doc.YAML{}).Set(front, root, root.Index(doc.Fold(f.Key)), f); err != nil {
			return "", inFile(name, err)
		}
		if root, err = parse(); err != nil {
			return "", err
		}
	}
	return front, nil
}
