package prd

import (
	"errors"
	"strconv"
	"strings"

	"gitgm/prd/internal/doc"
)

// gsdKeys are GSD's own names for fields, under which a new one is written.
var gsdKeys = map[string]string{"files": "files_modified", "blockedBy": "depends_on", "subject": "title"}

// editFrontMatter is the revision of a GSD plan.
func (l *loader) editFrontMatter(name string, change Change) (doc.File, string, error) {
	file, _, err := l.read(name)
	switch {
	case err != nil:
		return file, "", err
	case change.Status != nil:
		return file, "", &Error{File: name, Cause: "a GSD plan has no status to set: it is done once it is finished, or its summary is committed"}
	case change.Text != nil:
		return file, "", &Error{File: name, Cause: "a GSD plan's description is its body: change that in the file itself"}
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
	edited, err := setInFrontMatter(name, front, change)
	return file, file.Body[:start] + strings.TrimPrefix(edited, padding) + file.Body[start+len(front)-len(padding):], err
}

func setInFrontMatter(name, front string, change Change) (string, error) {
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
	for _, f := range change.fieldsFor(root) {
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
