package gate

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/config"
	"gitgm/gates/internal/managed"
	"gitgm/gates/internal/once"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Origin says who wrote a file. Every gate asks it before it spares one.
type Origin int

// The origins. Any but Handwritten takes evidence, and a name is none.
const (
	Handwritten Origin = iota
	Generated          // a program writes it, and can write it again
	Vendored           // an attribute says that it is another project's
	LockFile           // a package manager's list of versions
)

// maxEvidence is the size of the largest file in which a generator's marker is looked for.
const maxEvidence = 64 << 20

type (
	attributesKey struct {
		lane *gitops.Lane
		base gitops.OID
	}
	managedKey struct {
		lane   *gitops.Lane
		commit gitops.OID
	}
	generatedKey parseKey
)

// OriginOf says who wrote a file that a lane changes. What cannot be read proves nothing, so it counts as handwritten.
func (s *Inputs) OriginOf(lane *gitops.Lane, change gitops.Change) Origin {
	declared, isDeclared := s.DeclaredOrigin(lane, change.Path)
	switch {
	case isDeclared && declared != Vendored:
		return declared
	case config.IsLockFile(change.Path):
		return LockFile
	case s.IsManaged(lane, change), s.isGenerated(change):
		return Generated
	}
	return declared
}

// DeclaredOrigin is what the attributes say of a path, if anything. One that is turned off says that it is handwritten.
func (s *Inputs) DeclaredOrigin(lane *gitops.Lane, path string) (origin Origin, declared bool) {
	attributes := s.AttributesOf(lane)
	generated, saysGenerated := attributes.IsSet(path, "linguist-generated")
	vendored, saysVendored := attributes.IsSet(path, "linguist-vendored")
	switch {
	case generated:
		return Generated, true
	case vendored:
		return Vendored, true
	}
	return Handwritten, saysGenerated || saysVendored
}

// AttributesOf returns the attributes that count for a lane.
func (s *Inputs) AttributesOf(lane *gitops.Lane) *gitops.Attributes {
	key := attributesKey{lane: lane}
	files := s.Repo.FilesOf(lane)
	if s.Policy.Untrusted {
		// A lane with no base stands for the base itself.
		key = attributesKey{base: cmp.Or(lane.Base.ID, lane.Head)}
		files = s.Repo.FilesAt(key.base)
	}
	return once.Value(&s.shared, key, files.Attributes)
}

// IsManaged reports whether a package manager or a build tool keeps a file that a lane changes. It reads no source code.
func (s *Inputs) IsManaged(lane *gitops.Lane, change gitops.Change) bool {
	if s.managedIn(managedKey{lane: lane}).Manages(change.Path) {
		return true
	}
	if change.New.Exists() {
		return false
	}
	// The tool's records may have been deleted with the file.
	return s.managedIn(managedKey{commit: lane.Head}).Manages(change.Path) || s.managedIn(managedKey{commit: lane.Fork}).Manages(change.Path)
}

func (s *Inputs) managedIn(key managedKey) *managed.Tree {
	return once.Value(&s.shared, key, func() *managed.Tree {
		files := s.Repo.FilesAt(key.commit)
		if key.lane != nil {
			files = s.Repo.FilesOf(key.lane)
		}
		has := func(path string) bool {
			blob, err := files.Blob(path)
			return err == nil && blob.Exists()
		}
		read := func(path string) []byte {
			content, _ := files.Read(path) // most folders have none
			return content
		}
		return managed.NewTree(has, read)
	})
}

// isGenerated goes by the file's content: the old one, if it is deleted.
func (s *Inputs) isGenerated(change gitops.Change) bool {
	blob := change.New
	if !blob.Exists() {
		blob = change.Old
	}
	if !blob.IsFile() {
		return false
	}
	generated, err := Shared(s, generatedKey{change.Path, blob.ID}, func() (bool, error) {
		size, err := s.Repo.Objects.BlobSize(blob.ID)
		if err != nil || size > maxEvidence {
			return false, err
		}
		content, err := s.Repo.Objects.ReadBlob(blob.ID)
		return source.IsGenerated(change.Path, content), err
	})
	return err == nil && generated
}

// borrowedFolders often hold another project's code. Their names prove nothing, and only shape advice.
var borrowedFolders = []string{"vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "external", "extern", "deps"}

// OrMarkVendored adds to a next step the attribute that spares a whole folder, if its name suggests that it is not the project's own.
func (s *Subject) OrMarkVendored(next step.Step, path string) step.Step {
	folders := strings.Split(path, "/")
	i := slices.IndexFunc(folders[:len(folders)-1], func(folder string) bool { return slices.Contains(borrowedFolders, strings.ToLower(folder)) })
	if i < 0 {
		return next
	}
	where := strings.Join(folders[:i+1], "/") + "/.gitattributes"
	if s.Policy.Untrusted {
		where += " on the base branch"
	}
	return step.Join(next, step.Say(`; if the folder is another project's code, put "* linguist-vendored" in %s`, where))
}
