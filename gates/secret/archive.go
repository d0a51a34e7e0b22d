package secret

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"strings"
)

const (
	// largestArchive is how much of an archive is held in memory, and largestUnpacked how much of its content is searched.
	largestArchive  = 64 << 20
	largestUnpacked = 256 << 20
)

// visitor gets each secret of a file, and returns whether to go on.
type visitor func(match Match, value string) bool

// member gets each file of an archive, and returns whether to go on.
type member func(name string, content io.Reader) bool

// archiveForms are tried in order. Each reads as far as it can: a damaged archive, or a file that only has such a name, is no error.
var archiveForms = []struct {
	endings []string
	each    func(file string, packed []byte, visit member)
}{
	{[]string{".tar.gz", ".tgz"}, eachInGzippedTar},
	{[]string{".tar"}, func(_ string, packed []byte, visit member) { eachInTar(bytes.NewReader(packed), visit) }},
	{[]string{".gz"}, eachInGzip},
	{[]string{".zip"}, eachInZip},
}

// searchAll is searchStream for a file, or for the files in it if it is an archive.
func searchAll(file string, content io.Reader, visit visitor) error {
	for _, form := range archiveForms {
		if !hasAnySuffix(strings.ToLower(file), form.endings) {
			continue
		}
		packed, err := io.ReadAll(io.LimitReader(content, largestArchive))
		if err != nil {
			return err
		}
		search := archiveSearch{file: file, visit: visit}
		form.each(file, packed, search.member)
		if search.members > 0 {
			return nil
		}
		return searchStream(file, io.MultiReader(bytes.NewReader(packed), content), visit)
	}
	return searchStream(file, content, visit)
}

// archiveSearch visits the secrets of one archive's files.
type archiveSearch struct {
	file     string
	visit    visitor
	members  int
	unpacked int64
}

func (a *archiveSearch) member(name string, content io.Reader) bool {
	a.members++
	goOn := true
	report := func(match Match, value string) bool {
		goOn = a.visit(Match{Kind: match.Kind + ", in the archive's " + name}, value)
		return goOn
	}
	if IsSecretFile(name) && !report(Match{Kind: credentialFile}, name) {
		return false
	}
	limited := &io.LimitedReader{R: content, N: largestUnpacked - a.unpacked}
	_ = searchStream(path.Join(path.Dir(a.file), name), limited, report) // the bytes are in memory, so an error is damage
	a.unpacked = largestUnpacked - limited.N
	return goOn && limited.N > 0
}

func eachInGzip(file string, packed []byte, visit member) {
	content, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		visit(strings.TrimSuffix(path.Base(file), path.Ext(file)), content)
	}
}

func eachInGzippedTar(file string, packed []byte, visit member) {
	eachInGzip(file, packed, func(_ string, content io.Reader) bool {
		eachInTar(content, visit)
		return false
	})
}

func eachInTar(packed io.Reader, visit member) {
	archive := tar.NewReader(packed)
	for {
		header, err := archive.Next()
		if err != nil {
			return
		}
		if header.Typeflag == tar.TypeReg && !visit(header.Name, archive) {
			return
		}
	}
}

func eachInZip(_ string, packed []byte, visit member) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return
	}
	for _, file := range archive.File {
		content, err := file.Open()
		if err == nil && file.Mode().IsRegular() && !visit(file.Name, content) {
			return
		}
	}
}
