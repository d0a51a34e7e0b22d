package gitops

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gitgm/gitops/internal/git"
)

// BlobPair is two versions of a file.
type BlobPair struct{ Old, New OID }

// MergeHunks compares pairs of blobs in one process, just as git's merge compares a side with its base.
// A pair that git takes for binary has no hunks, and neither has one with a file that is too large to hold.
// No pair has any if an attribute such as "* diff" has git compare binary files by lines, which its merge never does.
func (o *Objects) MergeHunks(pairs []BlobPair) ([][]Hunk, error) {
	var before, after []treeEntry
	for i, pair := range pairs {
		if _, isUnread := o.unread.Load(pair.New); isUnread {
			continue
		}
		if err := errors.Join(o.storeIfHeld(pair.Old), o.storeIfHeld(pair.New)); err != nil {
			return nil, err
		}
		before = append(before, treeEntry{strconv.Itoa(i), Blob{pair.Old, ModeFile}})
		after = append(after, treeEntry{strconv.Itoa(i), Blob{pair.New, ModeFile}})
	}
	// A binary file goes last, to show whether git tells such files from text.
	probe, err := o.storeScratch("blob", []byte{0})
	if err != nil {
		return nil, err
	}
	after = append(after, treeEntry{strconv.Itoa(len(pairs)), Blob{probe, ModeFile}})
	// With no line of context git would first cut off the files' common end, which a merge does not.
	args := []string{"diff-tree", "--patch", "--unified=1", "--histogram", "--no-indent-heuristic", "--no-renames", "--no-prefix"}
	for _, entries := range [][]treeEntry{before, after} {
		tree, err := o.storeScratch("tree", encodeTree(entries))
		if err != nil {
			return nil, err
		}
		args = append(args, string(tree))
	}
	patch, err := o.git.Run(git.Command{Env: o.scratchEnvIfUsed(), Args: append(args, "--")})
	if err != nil {
		return nil, err
	}
	hunks := make([][]Hunk, len(pairs)+1)
	for _, file := range bytes.Split(append([]byte("\n"), patch...), []byte("\ndiff --git "))[1:] {
		name, _, _ := bytes.Cut(file, []byte(" "))
		i, err := strconv.Atoi(string(name))
		if err != nil || i >= len(hunks) {
			return nil, fmt.Errorf("git diff-tree compared an unknown file %q", name)
		}
		hunks[i] = parseHunks(string(file))
	}
	if len(hunks[len(pairs)]) > 0 {
		clear(hunks)
	}
	return hunks[:len(pairs)], nil
}

func (o *Objects) storeIfHeld(id OID) (err error) {
	if content, isHeld := o.Held(id); isHeld {
		_, err = o.storeScratch("blob", content)
	}
	return err
}

// parseHunks reads the patch of one file, and leaves its lines of context out.
func parseHunks(patch string) []Hunk {
	var hunks []Hunk
	oldLine := 0
	newLine := 0
	isOpen := false
	for line := range strings.Lines(patch) {
		switch sign := line[0]; {
		case sign == '@':
			ranges := strings.Fields(line)
			oldLine = firstLineOf(ranges[1])
			newLine = firstLineOf(ranges[2])
			isOpen = false
		case oldLine == 0, sign == '\\': // the header, or the remark on a last line with no end
		case sign == '-', sign == '+':
			if !isOpen {
				hunks = append(hunks, Hunk{OldStart: oldLine, NewStart: newLine})
				isOpen = true
			}
			if hunk := &hunks[len(hunks)-1]; sign == '-' {
				hunk.OldLines++
				oldLine++
			} else {
				hunk.NewLines++
				newLine++
			}
		default:
			oldLine++
			newLine++
			isOpen = false
		}
	}
	return hunks
}

// firstLineOf reads a range such as "-3,2". One with no lines names the line before it.
func firstLineOf(lines string) int {
	start, count, _ := strings.Cut(lines[1:], ",")
	line, _ := strconv.Atoi(start) // git writes a number
	if count == "0" {
		return line + 1
	}
	return line
}
