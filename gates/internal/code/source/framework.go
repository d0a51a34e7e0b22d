package source

import "slices"

// This file tells the author's helpers in a component from the functions that its framework calls.

// overrideMark is among the Decorators of a function whose name and purpose another party has set.
const overrideMark = "override"

// IsHook reports whether a component's framework calls the function, as it does Vue's mounted or the default of a prop.
func (f *File) IsHook(fn *Function) bool {
	return f.Component != nil && slices.Contains(fn.Decorators, overrideMark)
}

func markHook(f *Function) {
	if !slices.Contains(f.Decorators, overrideMark) {
		f.Decorators = append(f.Decorators, overrideMark)
	}
}

// collect reads the functions of a scope. The results are valid until more are read.
func (r *scriptReader) collect(in scope) []*Function {
	before := len(r.Functions)
	r.functions(in)
	var added []*Function
	for i := before; i < len(r.Functions); i++ {
		added = append(added, &r.Functions[i])
	}
	return added
}

// placeInScript settles what depends on the kind of script that holds a function.
func (r *scriptReader) placeInScript(f *Function, s script) {
	isProp := !s.module && r.is(f.Start, "export") && r.isAny(f.Start+1, "let", "var")
	isNamedHook := s.module && r.Component.Hooks.Has(f.Name) || r.Component.Hooks.Has(f.Owner)
	if isProp || f.Exported && isNamedHook {
		markHook(f)
	}
	f.Exported = f.Exported && s.module
	f.Inline = s.inline
}

// frameworkObject reads the braces at open, if they hold options, a macro's argument or the defaults of props.
func (r *scriptReader) frameworkObject(open int, in scope) bool {
	if r.Component == nil || !r.is(open, "{") {
		return false
	}
	callee := ""
	if r.is(in.from-1, "(") && r.isAny(open-1, "(", ",") {
		callee = r.at(r.beforeAngles(in.from - 2)).Text
	}
	inner := r.inside(in, open)
	inner.exported = false
	switch {
	case r.is(open-1, "default"), r.is(open-1, "(") && r.Component.Definers.Has(callee):
		r.options(inner)
	case r.Component.Macros.Has(callee), r.isAny(open-1, "let", "const", "var"):
		inner.override = true
		r.functions(inner)
	default:
		return false
	}
	return true
}

// options reads an object of Vue's options.
func (r *scriptReader) options(in scope) {
	for from, to := range r.items(in.from, in.to) {
		option := in
		option.from = from
		option.to = to
		if r.is(from, "async") {
			from++
		}
		switch name := Unquote(r.at(from).Text); {
		case r.Component.HelperOptions.Has(name) && r.is(from+1, ":") && r.is(from+2, "{"):
			r.helpers(name, r.inside(in, from+2))
		case name == r.Component.SetupOption:
			r.setup(option)
		default:
			option.override = true
			r.functions(option)
		}
	}
}

// helpers reads an option such as methods. Only a member that uses "this" is a method; the others could stand in any file.
func (r *scriptReader) helpers(option string, in scope) {
	for from, to := range r.items(in.from, in.to) {
		member := in
		member.from = from
		member.to = to
		for _, f := range r.collect(member) {
			switch {
			case f.Start != from: // a get or a set, or an argument of mapState
				markHook(f)
			case slices.ContainsFunc(f.Body, func(t Token) bool { return t.Text == "this" }):
				f.Owner = option
			}
		}
	}
}

// setup records the functions within setup, in place of setup itself.
func (r *scriptReader) setup(option scope) {
	found := r.collect(option)
	if len(found) != 1 || found[0].Name != r.Component.SetupOption {
		return
	}
	body := found[0].BodyRange()
	r.Functions = r.Functions[:len(r.Functions)-1]
	option.from = body.From
	option.to = body.To
	r.markStateUsers(r.collect(option), option)
}

// isReactiveLabel reports whether the name at i is the $ of Svelte's "$: total = a + b".
func (r *scriptReader) isReactiveLabel(i int) bool {
	return r.Component != nil && r.is(i, r.Component.ReactiveLabel)
}
