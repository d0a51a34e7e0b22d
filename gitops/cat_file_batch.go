package gitops

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops/internal/git"
)

// fewBlobs is how many are read sooner one by one than by starting more processes.
const fewBlobs = 32

// EachBlob hands visit the content of many blobs, each with its place in ids, in no promised
// order. A blob over limit bytes comes as nil. One that this clone lacks does not come at all.
func (o *Objects) EachBlob(ids []OID, limit int64, visit func(i int, content []byte)) error {
	var stored []int
	inBulk := len(ids) > fewBlobs
	for i, id := range ids {
		if inBulk && !o.isAtHand(id) {
			stored = append(stored, i)
			continue
		}
		size, err := o.BlobSize(id)
		if err != nil {
			inBulk = true // each gap would cost a new process
		} else if size > limit {
			visit(i, nil)
		} else if content, err := o.ReadBlob(id); err == nil {
			visit(i, content)
		}
	}
	if len(stored) == 0 {
		return o.git.Context.Err()
	}
	sizes, err := o.blobSizes(pick(ids, stored))
	if err != nil {
		return err
	}
	stored = slices.DeleteFunc(stored, func(i int) bool {
		size, present := sizes[ids[i]]
		if size > limit {
			visit(i, nil)
		}
		return !present || size > limit
	})
	return o.streamBlobs(pick(ids, stored), func(n int, content []byte) { visit(stored[n], content) })
}

func pick(ids []OID, places []int) []OID {
	picked := make([]OID, len(places))
	for n, i := range places {
		picked[n] = ids[i]
	}
	return picked
}

// blobSizes measures those of the blobs that this clone has.
func (o *Objects) blobSizes(ids []OID) (map[OID]int64, error) {
	measure := git.Command{Env: o.scratchEnvIfUsed(), Args: []string{"cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer"}, Stdin: git.Lines(ids)}
	out, err := o.git.Run(measure)
	if err != nil {
		// In a partial clone some versions of cat-file exit at the first gap; rev-list steps over gaps.
		list := []string{"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"}
		measure.Stdin, err = o.git.Run(git.Command{Env: measure.Env, Args: list, Stdin: git.Lines(ids)})
		if err != nil {
			return nil, err
		}
		out, err = o.git.Run(measure)
	}
	sizes := make(map[OID]int64, len(ids))
	for _, line := range git.Records(out, "\n") {
		id, text, _ := strings.Cut(line, " ")
		if size, err := strconv.ParseInt(text, 10, 64); err == nil {
			sizes[OID(id)] = size
		}
	}
	return sizes, err
}

func (o *Objects) streamBlobs(ids []OID, visit func(n int, content []byte)) error {
	process, err := o.git.Prepare(git.Command{Env: o.scratchEnvIfUsed(), Args: []string{"cat-file", "--batch", "--buffer"}})
	if err != nil {
		return err
	}
	process.Stdin = strings.NewReader(string(git.Lines(ids)))
	pipe, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	output := bufio.NewReaderSize(pipe, 64<<10)
	for n, id := range ids {
		found, err := readObject(output, id, true)
		if err != nil {
			break
		}
		if found.err == nil {
			visit(n, found.content)
		}
	}
	// A git that gave up at a damaged object leaves the rest unvisited, which the caller reports.
	_, _ = io.Copy(io.Discard, output)
	_ = process.Wait()
	return o.git.Context.Err()
}
