package gates

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"gitgm/gates/internal/rules/duplicate"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// narrowToSource makes a waiver one for code that was ported from a place. Who may copy that code may rewrite it too.
func (p *Project) narrowToSource(waiver ledger.Waiver, lane *gitops.Lane, req AllowRequest, present []Finding) (ledger.Waiver, error) {
	switch {
	case req.Rule != duplicate.Copy.ID && req.Rule != duplicate.Concern.ID:
		return waiver, fmt.Errorf("--from is for %s and %s", duplicate.Copy.ID, duplicate.Concern.ID)
	case req.Path == "":
		return waiver, errors.New("--from needs a PATH too: the file or folder that has the new code")
	case req.Rule == duplicate.Copy.ID:
		waiver.Also = []string{duplicate.Concern.ID}
	}
	from, err := typedPath(p.Repo(), lane, req.From, nil)
	if err != nil {
		return waiver, err
	}
	waiver.From, err = p.existingSource(from, lane, present)
	return waiver, err
}

// existingSource finds the place of some originals, and gives a folder its closing slash.
// They may lie only in another lane, or on a base that has moved on.
func (p *Project) existingSource(from string, lane *gitops.Lane, present []Finding) (string, error) {
	name := path.Clean(strings.TrimSuffix(from, ledger.OwnFiles))
	for _, finding := range present {
		for _, source := range finding.Duplicate.Sources {
			if source == name {
				return name, nil
			}
			if strings.HasPrefix(source, name+"/") {
				return asFolder(from), nil
			}
		}
	}
	lanes, err := p.Lanes()
	if err != nil {
		return "", err
	}
	for _, holder := range append([]*gitops.Lane{lane}, lanes.List...) {
		info, err := p.Repo().FilesOf(holder).Lstat(name)
		switch {
		case err != nil:
			continue
		case info.IsDir():
			return asFolder(from), nil
		}
		return name, nil
	}
	return "", fmt.Errorf("--from %s: no lane has such a file or folder; name the one that has the originals", from)
}

func asFolder(place string) string {
	if strings.HasSuffix(place, ledger.OwnFiles) {
		return place
	}
	return strings.TrimSuffix(place, "/") + "/"
}
