package rust

import (
	"maps"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// setting is what the names in a written type mean.
type setting struct {
	scope *scope
	// generics holds nil for a parameter whose type is unknown. It holds "Self" too.
	generics map[string]*typ
}

// with adds an item's type parameters, with as many of their types as are known.
func (s setting) with(item *syntax.Item, args []*typ) setting {
	if len(item.Generics) == 0 {
		return s
	}
	s = s.copied()
	for i, generic := range item.Generics {
		s.generics[generic.Name] = nil
		if i < len(args) {
			s.generics[generic.Name] = args[i]
		}
	}
	return s
}

func (s setting) withSelf(self *typ) setting {
	s = s.copied()
	s.generics["Self"] = self
	return s
}

func (s setting) copied() setting {
	generics := make(map[string]*typ, len(s.generics)+1)
	maps.Copy(generics, s.generics)
	return setting{s.scope, generics}
}

// isGeneric reports whether a path starts with a type parameter or Self.
func (s setting) isGeneric(path syntax.Path) bool {
	if len(path.Segments) == 0 || path.IsGlobal {
		return false
	}
	_, isGeneric := s.generics[path.Segments[0].Name]
	return isGeneric
}

// inside gives the setting within an item, where each of its type parameters has what its bounds promise.
func (p *project) inside(s setting, item *syntax.Item) setting {
	s = s.with(item, nil)
	if len(item.Bounds) > 0 {
		s = s.copied()
	}
	for _, bound := range item.Bounds {
		subject := bound.Subject.Path
		if !s.isGeneric(subject) {
			continue
		}
		name := subject.Segments[0].Name
		earlier := s.generics[name]
		switch {
		case earlier != nil && earlier.kind != bounded:
		case subject.IsBare():
			s.generics[name] = earlier.withTraits(p.traitsOf(s.scope, bound.Traits))
		case len(subject.Segments) == 2:
			s.generics[name] = earlier.withAssociated(subject.Last(), p.traitsOf(s.scope, bound.Traits))
		}
	}
	return s
}

// withTraits gives a copy of a bounded type, which may be nil, more bounds.
func (t *typ) withTraits(traits []definition) *typ {
	next := &typ{kind: bounded, traits: traits}
	if t != nil {
		next.traits = append(next.traits, t.traits[:min(len(t.traits), maxDepth)]...)
		next.associated = t.associated
	}
	return next
}

// withAssociated is withTraits for one of the type's associated types.
func (t *typ) withAssociated(name string, traits []definition) *typ {
	next := t.withTraits(nil)
	if len(next.associated) >= maxDepth {
		return next
	}
	inner := next.associated[name].withTraits(traits)
	inner.isAssociated = true
	all := map[string]*typ{}
	maps.Copy(all, next.associated)
	all[name] = inner
	next.associated = all
	return next
}

// traitsOf resolves bounds, and leaves out those that cannot be seen.
func (p *project) traitsOf(s *scope, bounds []*syntax.Type) []definition {
	return traitsAmong(bounds, func(bound *syntax.Type) definition { return p.follow(s, bound.Path, types).definition })
}

// settingOf gives the names in a member's signature their meaning, for a value of a type.
func settingOf(d definition, self *typ) setting {
	s := setting{scope: d.home}.withSelf(self)
	switch {
	case d.owner == nil:
		return s
	case d.owner.Kind == syntax.Trait:
		return s.with(d.owner, nil)
	case d.owner.Kind != syntax.Impl:
		return s.with(d.owner, self.argList())
	}
	s = s.with(d.owner, nil)
	// The arguments of an alias may stand in another order.
	target := d.owner.Type.Path
	if self == nil || target.Last() != self.name() || len(target.Segments) == 0 {
		return s
	}
	for i, arg := range target.Segments[len(target.Segments)-1].Args {
		if arg.Path.IsBare() && s.isGeneric(arg.Path) {
			s.generics[arg.Path.Last()] = self.arg(i)
		}
	}
	return s
}
