package rust

// Types are compared to this depth, and through this many steps of Deref.
const (
	maxNesting = 4
	maxDerefs  = 6
)

// isPlain reports whether a type is known well enough to say what it is not.
func (t *typ) isPlain() bool {
	switch {
	case t == nil || t.isUnsure:
		return false
	case t.kind == named:
		return !t.isLibrary() || !standIns.Has(t.item.Name)
	}
	return t.kind != bounded && t.kind != never
}

func (t *typ) isNumber() bool { return t.has(integerLiteral) || t.has(floatLiteral) }

// isUnfit reports whether a value of one type plainly cannot stand where another is wanted.
func (p *project) isUnfit(want, got *typ, nesting int) bool {
	if got.has(reference) && got.isUnsure && nesting <= maxNesting {
		return p.isUnfit(want, got.arg(0), nesting+1) && p.isUnfit(want, referenceTo(got.arg(0), true), nesting+1)
	}
	if !want.isPlain() || !got.isPlain() || want.isNumber() || nesting > maxNesting {
		return false
	}
	switch {
	case got.kind == integerLiteral:
		return want.kind != named || !integers.Has(want.item.Name)
	case got.kind == floatLiteral:
		return want.kind != named || !floats.Has(want.item.Name)
	case !hasSameHead(want, got):
		return true
	case want.kind == reference:
		return want.isMutable && !got.isMutable || p.cannotCoerce(want.arg(0), got.arg(0), nesting)
	}
	for i := range min(len(want.args), maxDerefs) {
		if p.isUnfit(want.arg(i), got.arg(i), nesting+1) {
			return true
		}
	}
	return false
}

func hasSameHead(a, b *typ) bool {
	return a.kind == b.kind && a.item == b.item && (a.kind != tuple || len(a.args) == len(b.args))
}

// cannotCoerce reports whether no Deref leads from what a reference points to, to what is wanted.
func (p *project) cannotCoerce(want, got *typ, nesting int) bool {
	for range maxDerefs {
		if !want.isPlain() || !got.isPlain() {
			return false
		}
		if hasSameHead(want, got) || got.isNumber() {
			// A Box of a Box, say, may still lead there.
			mayLeadOn := got.kind == reference || got.isNamed("Box", "Arc", "Rc") || got.has(named) && !got.isLibrary()
			return !mayLeadOn && p.isUnfit(want, got, nesting+1)
		}
		target, derefs := p.derefTarget(got, true)
		if !derefs {
			return true
		}
		got = target
	}
	return false
}
