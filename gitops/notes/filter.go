package notes

import (
	"regexp"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// LineFilter keeps some lines of the notes from being published as they are.
type LineFilter interface {
	// Refuses reports whether a line must not be published.
	Refuses(line []byte) bool
	// Rewrite returns what is published for a line that is refused.
	Rewrite(line []byte) ([]byte, error)
}

// filtered returns head, unless a push of it would send a refused line to a remote that is at published, its ancestor.
// Then all that the remote lacks becomes one commit, with those lines rewritten: a push sends the history too.
func (n Notes) filtered(head, published gitops.OID, filter LineFilter) (gitops.OID, error) {
	if head == published {
		return head, nil
	}
	unsent, err := n.unsentBlobs(head, published)
	if err != nil {
		return "", err
	}
	unsentLines, err := n.linesOf(unsent...)
	if err != nil || !slices.ContainsFunc(unsentLines, filter.Refuses) {
		return head, err
	}
	differences, err := n.repo.DiffOnce(published, head)
	if err != nil {
		return "", err
	}
	batch := n.repo.Objects.NewBatch()
	var changes []gitops.Change
	for _, difference := range differences {
		change, err := n.filteredNote(batch, difference, filter)
		if err != nil {
			return "", err
		}
		changes = append(changes, change)
	}
	// What is published already stays, so the remote may have each rewritten note and lack nothing.
	tree, err := n.repo.Objects.EditTree(published, changes, batch.Add)
	if err != nil {
		return "", err
	}
	if published != "" {
		before, err := n.repo.TreeOf(published)
		if err != nil || before == tree {
			return published, err
		}
	}
	return n.commit(batch, changes, nil, published)
}

// unsentBlobs lists the blobs in the history of head that are not in that of published.
func (n Notes) unsentBlobs(head, published gitops.OID) ([]gitops.OID, error) {
	args := []string{"rev-list", "--objects", "--no-object-names", "--filter=object:type=blob", "--filter-provided-objects", string(head)}
	if published != "" {
		args = append(args, "^"+string(published))
	}
	out, err := n.repo.Git.Run(git.Command{Args: args})
	return git.Values[gitops.OID](out), err
}

// filteredNote returns the change that publishes a note. A rewritten one gets a new path, since the old is a hash of the old text.
func (n Notes) filteredNote(batch *gitops.ObjectBatch, change gitops.Change, filter LineFilter) (gitops.Change, error) {
	if !change.New.IsFile() {
		return change, nil
	}
	text, err := n.repo.Objects.ReadBlob(change.New.ID)
	if err != nil || !slices.ContainsFunc(splitLines(text), filter.Refuses) {
		return change, err
	}
	var rewritten []byte
	end := 0
	for _, span := range regexp.MustCompile(`[^\r\n]+`).FindAllIndex(text, -1) {
		line := text[span[0]:span[1]]
		if !filter.Refuses(line) {
			continue
		}
		line, err = filter.Rewrite(line)
		if err != nil {
			return gitops.Change{}, err
		}
		rewritten = append(rewritten, text[end:span[0]]...)
		rewritten = append(rewritten, line...)
		end = span[1]
	}
	return ownNote(batch, append(rewritten, text[end:]...))
}
