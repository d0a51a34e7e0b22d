package rust

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// value is what is known of an expression.
type value struct {
	typ *typ
	// origin is the project's own declaration that gave the value its type, or nil.
	origin *origin
	line   int
	// branches are the values of a match's arms or an if's blocks, until something says what is wanted of them.
	branches []value
}

// origin is a declaration that a fault may be about.
type origin struct {
	symbol string
	causes []string
	files  []string
}

func qualified(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "::" + name
}

// originOf returns nil for what the standard library declares.
func originOf(d definition, owner string) *origin {
	if d.isLibrary() {
		return nil
	}
	causes := []string{d.item.Name}
	if owner != "" {
		causes = append(causes, owner)
	}
	return &origin{qualified(owner, d.item.Name), causes, []string{d.home.file.Path}}
}

// memberOrigin is that of a member that a type has or should have.
func memberOrigin(owner definition, name string) *origin {
	causes := []string{name, owner.item.Name}
	symbol := owner.item.Name
	if owner.owner != nil {
		symbol = qualified(owner.owner.Name, symbol)
	}
	return &origin{qualified(symbol, name), causes, []string{owner.home.file.Path}}
}

// and adds a second declaration that may be the one that has changed. Either may be nil.
func (o *origin) and(other *origin) *origin {
	if o == nil || other == nil {
		return cmp.Or(o, other)
	}
	// The names of functions and fields tell more than those of their types.
	causes := slices.Concat(o.causes[:1], other.causes[:1], o.causes[1:], other.causes[1:])
	files := slices.Concat(o.files, other.files)
	return &origin{o.symbol, causes[:min(len(causes), maxDepth)], files[:min(len(files), maxDepth)]}
}

func (o *origin) fault(kind checker.FaultKind, line int) checker.Fault {
	return checker.Fault{Kind: kind, Line: line, Symbol: o.symbol, Causes: o.causes, Files: o.files}
}

// mismatch notes that a use does not suit a declaration. Without one, no change in the project can be behind it.
func (r *review) mismatch(o *origin, line int) {
	if o != nil {
		r.add(o.fault(checker.Mismatch, line))
	}
}

// expectation is a type that is wanted, and the declaration that wants it.
type expectation struct {
	typ    *typ
	origin *origin
}

// leaves lists the value of each branch, or the value itself.
func (v value) leaves() []value {
	if v.branches == nil {
		return []value{v}
	}
	return v.branches
}

// expect notes each branch of a value that plainly is not what is wanted.
func (r *review) expect(want expectation, v value) {
	if want.typ == nil {
		r.settle(v)
		return
	}
	r.noteUnfit(want.typ, v, func(given *origin) *origin { return given.and(want.origin) })
}

// noteUnfit asks what to blame for each branch that does not fit.
func (r *review) noteUnfit(want *typ, v value, blame func(given *origin) *origin) {
	for _, leaf := range v.leaves() {
		if r.isUnfit(want, leaf.typ, 0) {
			r.mismatch(blame(leaf.origin), leaf.line)
		}
	}
}

// joined is the value of several branches.
func joined(branches []value) value {
	result := value{branches: []value{}}
	for _, branch := range branches {
		result.branches = append(result.branches, branch.leaves()...)
	}
	// A long chain of "else if" is judged by its first branches.
	result.branches = result.branches[:min(len(result.branches), maxBranches)]
	return result
}

const maxBranches = 200

// settle gives one value for all branches, and notes those that disagree.
func (r *review) settle(v value) value {
	if v.branches == nil {
		return v
	}
	var first value
	isAlike := true
	reached := slices.DeleteFunc(slices.Clone(v.branches), func(branch value) bool { return branch.typ.has(never) })
	for _, branch := range reached {
		switch {
		case !branch.typ.isPlain():
			isAlike = false
		case first.typ == nil:
			first = branch
		case r.isUnfit(first.typ, branch.typ, 0) && r.isUnfit(branch.typ, first.typ, 0):
			r.mismatch(branch.origin.and(first.origin), branch.line)
			return value{}
		}
	}
	// References and boxes of different types may all be coerced to a type that none of them shows.
	mayBeCoerced := first.typ.has(reference) || first.typ.isNumber() || len(first.typ.argList()) > 0
	if mayBeCoerced && (!isAlike || len(reached) > 1) {
		return value{}
	}
	return first
}
