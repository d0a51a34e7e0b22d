package gitops

import "strconv"

// Mode is the kind of an entry in a tree.
type Mode uint32

// The modes that git records.
const (
	ModeFile       Mode = 0o100644
	ModeExecutable Mode = 0o100755
	ModeSymlink    Mode = 0o120000
	ModeSubmodule  Mode = 0o160000
	ModeTree       Mode = 0o040000
)

// parseMode reads a mode as git prints it. Anything else is 0.
func parseMode(octal string) Mode {
	mode, err := strconv.ParseUint(octal, 8, 32)
	if err != nil {
		return 0
	}
	return Mode(mode)
}

// Blob is what stands at a path. The zero Blob means that nothing does.
type Blob struct {
	ID   OID
	Mode Mode
}

// Exists reports whether anything stands at the path.
func (b Blob) Exists() bool { return b.Mode != 0 }

// IsFile reports whether it is a regular file, and so neither a link nor a submodule.
func (b Blob) IsFile() bool { return b.Mode&0o170000 == 0o100000 }

// ParseBlob makes a Blob of a mode in octal and an id. Mode 0 gives the zero Blob.
func ParseBlob(mode, id string) Blob {
	if parseMode(mode) == 0 {
		return Blob{}
	}
	return Blob{ID: OID(id), Mode: parseMode(mode)}
}

// File is a path and what stands there.
type File struct {
	Path string
	Blob
}
