package reach

import "fmt"

// BarrierKind is a reason why a function cannot be called even if it is exported.
type BarrierKind int

// The kinds of barrier.
const (
	NoBarrier BarrierKind = iota
	Program
	Cycle
	ProjectCycle
	Internal
	OtherProject
	OtherBundle
	OtherLanguage
	Constraint
	TestCode
	NoModule
	Component
	OwnType
)

var barrierClauses = map[BarrierKind]string{
	Program:       "%s is a program",
	Cycle:         "importing %s would make a cycle",
	ProjectCycle:  "%s depends on this project",
	Internal:      "%s is internal to another folder",
	OtherProject:  "%s is a separate project",
	OtherBundle:   "%s is bundled apart",
	OtherLanguage: "it is written in %s",
	Constraint:    "it is built only for %s",
	TestCode:      "it is test code in %s",
	NoModule:      "%s is no module to import",
	Component:     "%s is a component",
	OwnType:       "each package has its own type %s",
}

// Barrier is a kind of barrier, and the file, folder or name that it is about.
type Barrier struct {
	Kind  BarrierKind
	About string
}

// String is a clause, such as "cmd/tool is a program".
func (b Barrier) String() string {
	if b.Kind == NoBarrier {
		return ""
	}
	about := b.About
	if about == "." {
		about = "the root"
	}
	return fmt.Sprintf(barrierClauses[b.Kind], about)
}

func barred(kind BarrierKind, about string) link { return link{barrier: Barrier{kind, about}} }
