package gitops

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"

	"gitgm/gitops/internal/git"
)

// maxReadWhole is the size past which OpenContent streams a blob.
const maxReadWhole = 4 << 20

var lfsPointer = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\Aversion https://git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\n`)
})

// OpenContent reads what a push of a blob would publish, at any size. For an LFS pointer that is the file behind it.
func (o *Objects) OpenContent(id OID) (io.ReadCloser, error) {
	if file, ok := o.unread.Load(id); ok {
		return os.Open(file.(diskFile).location())
	}
	size, err := o.BlobSize(id)
	if err != nil {
		return nil, err
	}
	if _, held := o.Held(id); !held && size > maxReadWhole {
		return o.streamBlob(id)
	}
	content, err := o.ReadBlob(id)
	if err != nil {
		return nil, err
	}
	if pointer := lfsPointer().FindSubmatch(content); pointer != nil {
		name := string(pointer[1])
		// A file that this clone lacks, it cannot publish.
		if file, err := os.Open(filepath.Join(o.git.CommonDir, "lfs", "objects", name[:2], name[2:4], name)); err == nil {
			return file, nil
		}
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

// blobStream is the output of a "git cat-file" of its own.
type blobStream struct {
	*io.PipeReader
	ended <-chan struct{}
}

func (o *Objects) streamBlob(id OID) (io.ReadCloser, error) {
	process, err := o.git.Prepare(git.Command{Env: o.scratchEnvIfUsed(), Args: []string{"cat-file", "blob", string(id)}})
	if err != nil {
		return nil, err
	}
	return stream(process), nil
}

// stream runs a process, whose failure becomes the reader's error.
func stream(process *exec.Cmd) blobStream {
	output, input := io.Pipe()
	process.Stdout = input
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		input.CloseWithError(process.Run())
	}()
	return blobStream{output, ended}
}

// Close ends git, if it is still writing.
func (s blobStream) Close() error {
	err := s.PipeReader.Close()
	<-s.ended
	return err
}
