package notes

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Added returns the lines of the notes that the commit to has and from has not.
// An empty from gives them all. dropped is set when from also has notes that to
// has lost, which only a program other than git gm can cause.
func (n Notes) Added(from, to gitops.OID) (added [][]byte, dropped bool, err error) {
	changes, err := n.repo.DiffOnce(from, to)
	if err != nil {
		return nil, false, err
	}
	// Git moves notes between folders as their number grows, so blobs are compared, not paths.
	before := map[gitops.OID]bool{}
	after := map[gitops.OID]bool{}
	for _, change := range changes {
		before[change.Old.ID] = true
		after[change.New.ID] = true
	}
	var fresh []gitops.OID
	for _, change := range changes {
		if change.New.IsFile() && !before[change.New.ID] {
			fresh = append(fresh, change.New.ID)
		}
		dropped = dropped || change.Old.IsFile() && !after[change.Old.ID]
	}
	added, err = n.linesOf(fresh...)
	return added, dropped, err
}

// linesOf reads blobs in streams, which is several times faster than asking for each, and many on all processors.
func (n Notes) linesOf(blobs ...gitops.OID) ([][]byte, error) {
	const leastPerStream = 5000
	shares := slices.Collect(slices.Chunk(blobs, max(leastPerStream, len(blobs)/runtime.NumCPU()+1)))
	found := make([][][]byte, len(shares))
	errs := make([]error, len(shares))
	var streams sync.WaitGroup
	for i, share := range shares {
		streams.Go(func() { found[i], errs[i] = n.stream(share) })
	}
	streams.Wait()
	return slices.Concat(found...), cmp.Or(errs...)
}

func (n Notes) stream(blobs []gitops.OID) ([][]byte, error) {
	out, err := n.repo.Git.Run(git.Command{Args: []string{"cat-file", "--batch", "--buffer"}, Stdin: git.Lines(blobs)})
	if err != nil {
		return nil, err
	}
	var found [][]byte
	for _, id := range blobs {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(string(header[bytes.LastIndexByte(header, ' ')+1:]))
		if err != nil || size >= len(rest) {
			return nil, &gitops.MissingObjectError{ID: id}
		}
		found = append(found, splitLines(rest[:size])...)
		out = rest[size+1:]
	}
	return found, nil
}

func splitLines(text []byte) [][]byte {
	return bytes.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}
