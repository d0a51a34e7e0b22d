package byname

import (
	"strings"
	"unicode"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// libraryWords name the members of so many standard types that one says nothing of a value's type. They are in lower case.
const libraryWords language.Words = `size length count isempty empty empty? get set put add append push insert remove delete clear
	contains include? key? keys values first last find fetch merge join split sort map filter select where any any? all all?
	each foreach stream iterator next begin end data name value call apply run build close read write reset
	compareto tolist toarray to_a to_h to_i to_sym to_json`

// guess looks up a member of a value whose type is not known. The evidence is that the file names
// the member's owner, or the value is named after it. That is too little for a field.
func (r *resolver) guess(o *outline, i int) meaning {
	name := o.nameAt(i)
	listed := r.listed(o, name)
	hasNoReceiver := !o.Selects(i-1) || o.At(i-2).Kind == source.Operator && !o.Is(i-2, ")", "]", "}", "?", "!") || o.Is(i-2, "case", "return")
	mayGuess := o.Is(i+1, "(") || o.isRuby() || hasNoReceiver
	m := meaning{isOpen: listed.hasGaps || !mayGuess || o.names.Universal.Has(name) || libraryWords.Has(strings.ToLower(name))}
	if m.isOpen {
		return m
	}
	receiver := o.receiverName(i)
	for _, d := range listed.declared {
		// With no types stated, that a file names its own class shows nothing.
		isOwn := d.file == o && o.Language.Functions.Untyped
		isNamed := !isOwn && o.words()[d.owner] && r.reach(o, d.outermost()) != missing
		if d.isMember() && (isNamed || endsInWords(receiver, d.owner)) {
			m.take(d, found)
		} else {
			m.take(d, unsure)
		}
	}
	// Another type with this member may be meant as well.
	m.isOpen = len(m.doubtful) > 0
	return m
}

// receiverName is the value before the member at token i, or the function that gives it.
func (o *outline) receiverName(i int) string {
	at := i - 2
	if o.Is(at, ")") {
		at = o.Partner(at) - 1
	}
	return strings.TrimLeft(o.text(at), "@$")
}

// endsInWords takes userStore, getUserStore and mock_user_store for values of UserStore.
func endsInWords(name, owner string) bool {
	for i, letter := range name {
		startsWord := i == 0 || letter == '_' || unicode.IsUpper(letter)
		if startsWord && isSameWords(name[i:], owner) {
			return true
		}
	}
	return false
}
