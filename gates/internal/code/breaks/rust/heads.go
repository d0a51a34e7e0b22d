package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

func (r *review) checkHead(s setting, item *syntax.Item) {
	for _, derive := range item.Derives {
		r.resolve(s.scope, derive, macros)
	}
	r.checkTypes(s, item.Type)
	r.checkTypes(s, item.Traits...)
	for _, param := range item.Params {
		r.checkTypes(s, param.Type)
	}
	for _, generic := range item.Generics {
		r.checkTypes(s, generic.Default)
	}
	for _, bound := range item.Bounds {
		r.checkTypes(s, bound.Subject)
		r.checkTypes(s, bound.Traits...)
	}
}

// checkTypes resolves each name in some written types.
func (r *review) checkTypes(s setting, all ...*syntax.Type) {
	for _, written := range all {
		if written == nil {
			continue
		}
		r.checkTypes(s, written.Parts...)
		r.checkGenericArgs(s, written.Path)
		if written.Form != syntax.PathType || s.isGeneric(written.Path) {
			continue
		}
		// A generic argument may be a constant.
		if written.Path.IsBare() && r.inScope(s.scope, written.Path.Last(), types).state == missing {
			if r.inScope(s.scope, written.Path.Last(), values).is(syntax.Constant) {
				continue
			}
		}
		r.checkGenericCount(written.Path, r.resolve(s.scope, written.Path, types))
	}
}

func (r *review) checkGenericArgs(s setting, path syntax.Path) {
	r.checkTypes(s, path.Qualifiers...)
	for _, segment := range path.Segments {
		r.checkTypes(s, segment.Args...)
		r.checkTypes(s, segment.Outputs...)
	}
}

// checkGenericCount compares the arguments that a type is given with its parameters.
func (r *review) checkGenericCount(path syntax.Path, result route) {
	isOwnType := result.is(syntax.Struct, syntax.Enum, syntax.Alias, syntax.Trait) && !result.isLibrary()
	if !isOwnType || result.stop < len(path.Segments)-1 {
		return
	}
	required := 0
	for _, generic := range result.item.Generics {
		if !generic.HasDefault {
			required++
		}
	}
	given := len(path.Segments[result.stop].Args)
	if given < required || given > len(result.item.Generics) {
		r.add(originOf(result.definition, "").fault(checker.Mismatch, path.Line))
	}
}

// checkTurbofish compares the generic arguments of a call, if it has any, with its function's parameters.
func (r *review) checkTurbofish(path syntax.Path, target callee) {
	given := len(path.Segments[len(path.Segments)-1].Args)
	if given > 0 && target.is(syntax.Function) && target.isCallable() && given != len(target.item.Generics) {
		r.mismatch(originOf(target.definition, ownerName(target.owner)), path.Line)
	}
}
