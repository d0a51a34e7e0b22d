package page

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gitgm/gates/secret"
	"gitgm/gitops"
)

const (
	maxFileSize     = 1 << 20
	maxListingBytes = 6 << 20 // of all listings together
	maxLineLength   = 400     // in characters
	rowOverhead     = 32      // bytes of JSON around a row's text
)

// listing is a diff or a function, ready to show.
type listing struct {
	Rows []row `json:"rows"`
	// Note says what happened to the file, or why it has no rows.
	Note string `json:"note,omitempty"`
	// Renamed has the old name and the new one of a file that was renamed.
	Renamed []string `json:"renamed,omitempty"`
	Added   int      `json:"added,omitempty"`
	Removed int      `json:"removed,omitempty"`
}

// The listings that every page starts with.
const (
	unchanged = iota
	noRoom
)

// listings holds each listing once, within the page's room.
type listings struct {
	repo  *gitops.Repo
	all   []listing
	diffs map[fileChange]int
	room  int
}

func newListings(repo *gitops.Repo) *listings {
	return &listings{repo: repo, diffs: map[fileChange]int{{}: unchanged}, room: maxListingBytes, all: []listing{
		unchanged: {Note: "Not changed here."},
		noRoom:    {Note: fmt.Sprintf("Cut: the page already holds %d MiB of code.", maxListingBytes>>20)},
	}}
}

// diff returns the place of a change's listing. If that is cut, the focus lines stay.
func (l *listings) diff(change fileChange, focus []int) int {
	if place, made := l.diffs[change]; made {
		return place
	}
	l.diffs[change] = l.add(func() listing {
		made := l.diffOfChange(change)
		made.Rows = cut(made.Rows, focus)
		if change.From != "" {
			made.Renamed = []string{change.From, change.Path}
		}
		return made
	})
	return l.diffs[change]
}

func (l *listings) diffOfChange(change fileChange) listing {
	before, errBefore := l.text(cmp.Or(change.From, change.Path), change.Old)
	after, errAfter := l.text(change.Path, change.New)
	if err := cmp.Or(errAfter, errBefore); err != nil {
		return withheld(err)
	}
	made := diffOf(change.Path, before, after)
	made.Note = changeNote(change.Change, len(made.Rows))
	return made
}

// excerpt returns the place of a listing of some lines of a file.
func (l *listings) excerpt(path string, blob gitops.Blob, first, last int) int {
	return l.add(func() listing {
		content, err := l.text(path, blob)
		if err != nil {
			return withheld(err)
		}
		return listing{Rows: cut(rowsOf(maskedLines(path, content), kept, max(first, 1), last+1), nil)}
	})
}

func (l *listings) add(build func() listing) int {
	if l.room <= 0 {
		return noRoom
	}
	made := build()
	for i := range made.Rows {
		made.Rows[i].Text = shortened(made.Rows[i].Text)
		l.room -= len(made.Rows[i].Text) + rowOverhead
	}
	l.all = append(l.all, made)
	return len(l.all) - 1
}

func shortened(line string) string {
	if letters := []rune(line); len(letters) > maxLineLength {
		return fmt.Sprintf("%s… (%d more characters cut)", string(letters[:maxLineLength]), len(letters)-maxLineLength)
	}
	return line
}

// text reads a blob that is fit to show. The page gets passed around, and may hold what was never committed.
func (l *listings) text(path string, blob gitops.Blob) ([]byte, error) {
	switch {
	case !blob.Exists():
		return nil, nil
	case blob.Mode == gitops.ModeSubmodule:
		return []byte("submodule at " + blob.ID), nil
	case secret.IsSecretFile(path):
		return nil, errors.New("it is named like a file of credentials")
	}
	if size, err := l.repo.Objects.BlobSize(blob.ID); err == nil && size > maxFileSize {
		return nil, fmt.Errorf("it is over %d MiB", maxFileSize>>20)
	}
	content, err := l.repo.Objects.ReadBlob(blob.ID)
	switch {
	case err != nil:
		return nil, err
	case bytes.IndexByte(content, 0) >= 0:
		return nil, errors.New("it is binary")
	}
	return content, nil
}

func withheld(why error) listing {
	return listing{Note: "Not shown: " + strings.TrimSuffix(why.Error(), ".") + "."}
}

func changeNote(change gitops.Change, rows int) string {
	switch {
	case !change.Old.Exists():
		return "New file."
	case !change.New.Exists():
		return "Deleted."
	case change.Old.Mode != change.New.Mode:
		return fmt.Sprintf("Mode changed from %o to %o.", change.Old.Mode, change.New.Mode)
	case change.Old == change.New:
		return "Its content is unchanged."
	case rows == 0:
		return "Only line endings changed."
	}
	return ""
}
