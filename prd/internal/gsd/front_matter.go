package gsd

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/record"
)

// ownKeys are GSD's own names for fields, under which a new one is written.
var ownKeys = map[string]string{"files": "files_modified", "blockedBy": "depends_on", "subject": "title"}

// editFrontMatter returns a plan's text with fields set. fieldsFor is given the keys that it has.
func editFrontMatter(name, text string, fieldsFor func(keys *doc.Node) []record.Field) (string, error) {
	front, _, hasFront := doc.FrontMatter(text)
	if !hasFront {
		cause := "it has no front matter: begin it with two lines of ---, and with depends_on between them if it waits for a plan"
		return "", &prd.Error{File: name, Line: 1, Cause: cause}
	}
	// The blank lines that front opens with stand for the rule and what is above it.
	start := strings.Index(text, "---")
	start += strings.IndexByte(text[start:], '\n') + 1
	padding := strings.Repeat("\n", strings.Count(text[:start], "\n"))
	if start < len("---\n") || !strings.HasPrefix(front, padding) {
		return "", &prd.Error{File: name, Line: 1, Cause: "its front matter does not end"}
	}
	end := start + len(front) - len(padding)
	keys, err := parseForEdit(name, front)
	if err != nil {
		return "", err
	}
	for _, field := range asGSDWrites(fieldsFor(keys), keys) {
		front, err = doc.YAML{}.Set(front, keys, keys.Index(doc.Fold(field.Key)), field)
		if err != nil {
			return "", format.InFile(name, err)
		}
		keys, err = parseForEdit(name, front)
		if err != nil {
			return "", err
		}
	}
	return text[:start] + strings.TrimPrefix(front, padding) + text[end:], nil
}

// parseForEdit refuses front matter that is not valid. As in reading, must_haves need not be; its lines keep their numbers.
func parseForEdit(name, front string) (*doc.Node, error) {
	_, rest := doc.CutBlock(front, "must_haves")
	keys, err := doc.ParseYAML(rest)
	if fault, ok := errors.AsType[*doc.Error](err); ok {
		return nil, format.NeverRewritten(name, fault)
	}
	if err == nil && keys.Kind != doc.Map && keys.Kind != doc.Null {
		return nil, &prd.Error{File: name, Line: keys.Line, Cause: "its front matter holds no keys"}
	}
	return keys, err
}

// asGSDWrites gives each field the key that the plan has for it, or else GSD's own, and makes a wave a number.
func asGSDWrites(fields []record.Field, keys *doc.Node) []doc.Field {
	var written []doc.Field
	for _, field := range fields {
		if at := keys.Index(field.Spellings...); at >= 0 {
			field.Key = keys.Keys[at].Text
		} else {
			field.Key = cmp.Or(ownKeys[field.Key], field.Key)
		}
		if text, isText := field.Value.(string); isText && field.Key == "wave" {
			if number, err := strconv.Atoi(text); err == nil {
				field.Value = number
			}
		}
		written = append(written, field.Field)
		for _, other := range field.OtherSpellings(keys) {
			written = append(written, other.Field)
		}
	}
	return written
}
