package prd

// MustHaves is what an item promises will hold when it is done.
type MustHaves struct {
	Truths    []string
	Artifacts []Artifact
	Links     []Link
}

// Artifact is a file that must exist.
type Artifact struct {
	Path     string
	Provides string
	Contains []string
	Exports  []string
	MinLines int
}

// Link is a connection that must exist. From and To are often paths, and
// sometimes prose. Pattern is a JavaScript regular expression.
type Link struct {
	From, To, Via, Pattern string
}

// Promises is an item's must-haves as its file has them. They are parsed on demand, since they can be
// most of the file and few commands need them. Two values compare equal if their texts are.
type Promises interface {
	Parse() MustHaves
}

// MustHaves returns what the item promises. Most formats have no such thing.
func (it Item) MustHaves() MustHaves {
	if it.Promises == nil {
		return MustHaves{}
	}
	return it.Promises.Parse()
}
