package merge

import (
	"bytes"

	"gitgm/gitops"
)

// Region is one place in a text file where the two sides conflict.
type Region struct {
	// Ours and Theirs are where it starts in each side's own file.
	Ours, Theirs int
	// TheirLines is its length in their file.
	TheirLines int
	// Digest names the conflicting lines of both sides, wherever they stand in the file.
	Digest gitops.OID
}

// separator stands between the two sides' lines in what a Digest is made of.
const separator = "=======\n"

// Touches reports whether two regions, of merges with the same other side, are about the same lines of that side.
func (r Region) Touches(other Region) bool {
	return r.Theirs <= other.Theirs+other.TheirLines && other.Theirs <= r.Theirs+r.TheirLines
}

// regionsOf reads a conflict's markers in the merged tree, and finds the place of each in the two sides' own files.
// A conflict that is not about lines, such as one between links, has none.
func regionsOf(r *gitops.Repo, req Request, merged gitops.OID, conflict Conflict) ([]Region, error) {
	blob, err := r.FilesAt(merged).Blob(conflict.Path)
	isText := blob.IsFile() && conflict.Ours.IsFile() && conflict.Theirs.IsFile()
	if err != nil || !isText {
		return nil, err
	}
	var contents [3][]byte
	for i, id := range []gitops.OID{blob.ID, conflict.Ours.ID, conflict.Theirs.ID} {
		contents[i], err = r.Objects.ReadBlob(id)
		if err != nil {
			return nil, err
		}
	}
	// Git's labels tell its markers from those that the file held already. A merge driver may write others.
	marked := scanMarkers(contents[0], string(req.Ours), string(req.Theirs))
	if len(marked.regions) == 0 {
		marked = scanMarkers(contents[0], "", "")
	}
	if len(marked.regions) == 0 {
		return nil, nil
	}
	toOurs := gitops.Hunks(marked.ours.content, contents[1])
	toTheirs := gitops.Hunks(marked.theirs.content, contents[2])
	for i := range marked.regions {
		region := &marked.regions[i]
		region.Ours = gitops.LineAfter(toOurs, region.Ours)
		region.Theirs = gitops.LineAfter(toTheirs, region.Theirs)
		region.Digest = digestOfRegion(r.Objects, marked.insides[i])
	}
	return marked.regions, nil
}

// digestOfRegion takes no account of the ends of lines, which git adds to a last line in the file's own way.
func digestOfRegion(objects *gitops.Objects, inside []byte) gitops.OID {
	return objects.HashObject("conflict", bytes.ReplaceAll(inside, []byte("\r\n"), []byte("\n")))
}

// scannedFile is a file with markers, as two texts that each take one side of every region.
type scannedFile struct {
	ours, theirs text
	// regions have their lines in those texts, and insides what stands between their markers.
	regions []Region
	insides [][]byte
}

type text struct {
	content []byte
	lines   int
}

func (t *text) add(line []byte) {
	t.content = append(t.content, line...)
	t.lines++
}

// scanMarkers reads the regions whose markers have labels that start so.
func scanMarkers(marked []byte, ourLabel, theirLabel string) scannedFile {
	var file scannedFile
	var side *text // nil outside a region
	size := 0
	for line := range bytes.Lines(marked) {
		last := len(file.regions) - 1
		switch {
		case side == nil && markerLength(line, '<', ourLabel) > 0:
			size = markerLength(line, '<', ourLabel)
			file.regions = append(file.regions, Region{Ours: file.ours.lines + 1, Theirs: file.theirs.lines + 1})
			file.insides = append(file.insides, nil)
			side = &file.ours
		case side == nil:
			file.ours.add(line)
			file.theirs.add(line)
		case side == &file.theirs && markerLength(line, '>', theirLabel) == size:
			file.regions[last].TheirLines = file.theirs.lines + 1 - file.regions[last].Theirs
			side = nil
		case side == &file.ours && markerLength(line, '=', "") == size:
			file.insides[last] = append(file.insides[last], separator...)
			side = &file.theirs
		default:
			file.insides[last] = append(file.insides[last], line...)
			side.add(line)
		}
	}
	return file
}

// markerLength counts the signs of a marker, and is 0 for any other line.
func markerLength(line []byte, sign rune, label string) int {
	rest := bytes.TrimLeft(line, string(sign))
	length := len(line) - len(rest)
	if length < markerSize || !bytes.HasPrefix(bytes.TrimSpace(rest), []byte(label)) {
		return 0
	}
	return length
}
