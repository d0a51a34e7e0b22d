// Package resolve resolves the conflicts in which both sides only add different things at one place.
//
// Git merges what it can. What remains is three texts that differ only in the conflicts, and package outline
// reads each as lists of entries. Each side must be the base with whole entries added, of a kind whose order does
// not matter, and the two sides' entries must be different things. The result is read again before it is trusted.
package resolve

import (
	"strings"
	"sync"

	"gitgm/gates/resolve/internal/outline"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/textfile"
	"gitgm/prd/formats"
)

// Additions keeps what both sides added. It changes no ref, index or worktree.
var Additions = merge.NamedResolvers{Name: "additions/6", List: []merge.Resolver{resolveAdditions}}

// maxSize is the largest file that is resolved, in bytes. A commit's hook waits for the answer.
const maxSize = 1 << 20

// refusal says why a conflict is left to a person.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errUnreadable refusal = "a version cannot be read"
	errCreated    refusal = "both sides create the file"
	errEdited     refusal = "a side changes or removes something"
	errOrdered    refusal = "the order of the additions may matter"
	errSameName   refusal = "the additions share a name or a number"
	errAlike      refusal = "the additions are alike"
	errTooMany    refusal = "the additions are too many or too deep"
	errUnsound    refusal = "the result would not read as both sides' entries"
)

// versions holds something of the base and of each side.
type versions[T any] struct{ base, ours, theirs T }

func each[T, U any](v versions[T], change func(T) U) versions[U] {
	return versions[U]{change(v.base), change(v.ours), change(v.theirs)}
}

// pick merges a value as a whole. It fails if the sides change it in different ways.
func pick[T comparable](v versions[T]) (T, bool) {
	if v.ours == v.base {
		return v.theirs, true
	}
	return v.ours, v.theirs == v.base || v.theirs == v.ours
}

func resolveAdditions(sides merge.Sides, conflict merge.Conflict) ([]gitops.File, error) {
	if outline.Of(conflict.Path) == nil && !formats.IsPlanFile(conflict.Path) {
		return nil, nil
	}
	left, err := sides.Remainder(conflict, maxSize)
	if err != nil || left == nil {
		return nil, err
	}
	var files []gitops.File
	texts := versions[string]{left.Base, left.Ours, left.Theirs}
	merged, refused := keepTicks(conflict.Path, texts)
	if refused != nil {
		merged, refused = keepBoth(conflict.Path, texts)
	}
	if refused == nil {
		blob := gitops.Blob{ID: sides.Objects.Hold([]byte(merged)), Mode: left.Mode}
		files = append(files, gitops.File{Path: conflict.Path, Blob: blob})
	}
	return files, nil
}

// keepBoth merges three texts of a file. Its error is a refusal.
func keepBoth(path string, texts versions[string]) (string, error) {
	format := outline.Of(path)
	if format == nil {
		return "", errUnreadable
	}
	texts, restore, err := normalize(texts)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(texts.base) == "" && !format.Collects {
		return "", errCreated
	}
	mergeAll := mergeTexts
	switch {
	case strings.HasSuffix(path, ".go"):
		mergeAll = mergeGo
	case strings.HasSuffix(path, ".rs"):
		mergeAll = mergeRust
	}
	r := readerFor(path, format, texts)
	r.Lock()
	defer r.Unlock()
	merged, err := mergeAll(r, texts)
	if err != nil {
		return "", err
	}
	return restore(merged), nil
}

func mergeTexts(format *reader, texts versions[string]) (string, error) {
	areRead := true
	lists := each(texts, func(text string) outline.List {
		list, ok := format.readVersion(text)
		areRead = areRead && ok
		return list
	})
	if !areRead {
		return "", errUnreadable
	}
	baseLines := sync.OnceValue(func() set { return linesOf(texts.base) })
	merged, err := mergeList(lists, within{baseLines: baseLines})
	if err != nil {
		return "", err
	}
	result, ok := format.Read(merged)
	if !ok || format.Parses != nil && !format.Parses(merged) {
		return "", errUnsound
	}
	// An addition may change how the text after it reads, as a comment or a deeper indent does.
	for _, side := range []outline.List{lists.ours, lists.theirs} {
		if !holds(result, side, 0) {
			return "", errUnsound
		}
	}
	return merged, nil
}

// normalize takes off a byte order mark, and ends every line in LF. The function that it returns undoes that.
func normalize(texts versions[string]) (_ versions[string], restore func(string) string, _ error) {
	mark, _ := pick(each(texts, func(text string) string { return text[:len(text)-len(textfile.WithoutMark(text))] }))
	isOpenEnded, _ := pick(each(texts, func(text string) bool { return text != "" && !strings.HasSuffix(text, "\n") }))
	all := texts.base + texts.ours + texts.theirs
	returns := strings.Count(all, "\r")
	isCRLF := returns == strings.Count(all, "\r\n") && returns == strings.Count(all, "\n")
	if returns > 0 && !isCRLF || strings.Contains(all, "\x00") {
		return texts, nil, errUnreadable
	}
	plain := each(texts, func(text string) string {
		text = strings.ReplaceAll(textfile.WithoutMark(text), "\r\n", "\n")
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		return text
	})
	return plain, func(text string) string {
		if isOpenEnded {
			text = strings.TrimSuffix(text, "\n")
		}
		if returns > 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		return mark + text
	}, nil
}
