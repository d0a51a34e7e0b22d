package source

import (
	"slices"
	"strings"
)

// markStateUsers sets UsesState on the functions of a script that runs once for each instance of a component.
// Its variables are to them what fields are to methods.
func (r *scriptReader) markStateUsers(functions []*Function, in scope) {
	state := r.stateOf(in)
	for _, f := range functions {
		delete(state, f.Name)
	}
	for _, f := range functions {
		for i := f.BodyStart; i < f.BodyRange().To && !f.UsesState; i++ {
			name := r.Tokens[i].Text
			isParam := func(p Param) bool { return p.Name == name }
			isState := state[name] || state[strings.TrimPrefix(name, "$")] // $name is the value of Svelte's store
			f.UsesState = isState && !Selects(r.at(i-1).Text) && !slices.ContainsFunc(f.Params, isParam)
		}
	}
}

// stateOf lists the variables of a scope, and the constants that a call gives, as in "const open = ref(false)".
func (r *scriptReader) stateOf(in scope) wordSet {
	state := wordSet{}
	for i := in.from; i < in.to; i = r.After(i) {
		if !r.isAny(i, "let", "var", "const") {
			continue
		}
		value := r.find(i, min(in.to, i+maxHead), "=") + 1
		isCall := r.isName(value) && r.is(r.afterAngles(r.dotted(value)), "(")
		if r.is(i, "const") && !isCall {
			continue
		}
		for j := i + 1; j < r.After(i+1); j++ {
			if r.isName(j) {
				state[r.Tokens[j].Text] = true
			}
		}
	}
	return state
}
