package byname

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// checkImplementations finds the classes that lack a method which a parent requires.
func (j *judge) checkImplementations() {
	for _, class := range j.file.declared {
		isConcrete := class.kind == typeName && !class.isAbstract && !class.isPartial && len(class.parents) > 0
		if !isConcrete || !j.focus.Touches(class.line, class.endLine) {
			continue
		}
		l := j.lineageOf(typeRef{class.name, j.file}, j.file, class.name)
		isDelegated := j.file.Find(class.at, max(class.body.From, class.at), "by") < class.body.From
		for _, parent := range l.types {
			for _, required := range parent.required {
				m := j.memberOf(typeRef{class.name, j.file}, j.file, required.name)
				isMet := func(d *declaration) bool { return !d.isRequired }
				if slices.ContainsFunc(slices.Concat(m.sure, m.doubtful), isMet) {
					continue
				}
				j.report(checker.Fault{
					Kind: checker.Incomplete, Line: class.line, Symbol: checker.Symbol(parent.name, required.name),
					Causes: []string{required.name, parent.name}, Files: []string{parent.file.path},
					Unsure: m.isOpen || l.hasGaps || isDelegated || j.file.names.Labels,
				})
			}
		}
	}
}
