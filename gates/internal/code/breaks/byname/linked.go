package byname

import "slices"

// onlyPromises reports whether a C source file declares a name, as with extern, and leaves its definition to the linker.
func (o *outline) onlyPromises(name string) bool {
	own := o.byName[name]
	return o.syntax.Preprocessor && !isHeader(o.path) && len(own) > 0 && !slices.ContainsFunc(own, isMoreThanPromise)
}

func isMoreThanPromise(d *declaration) bool {
	return !d.isPartial || d.isPrivate || d.isMember() || d.kind == typeName || d.body.To > 0
}

// linked looks up such a name. The file's own declaration compiles whatever becomes of the definition, so it is no answer.
func (r *resolver) linked(o *outline, name string) meaning {
	listed := r.listed(o, name)
	m := meaning{isOpen: listed.hasGaps}
	for _, d := range listed.declared {
		if !d.isPartial && !d.isPrivate && !d.isMember() {
			m.take(d, found)
		}
	}
	for _, d := range r.unchanged(o, name) {
		if isMoreThanPromise(d) && !d.isPrivate {
			m.take(d, unsure)
		}
	}
	return m
}
