package resolve

import (
	"regexp"
	"strings"
)

// stockWords are those that any function or test may have, whatever it is about.
var stockWords = setOf(`
	if else elif for in range while do end try catch except finally with as return break continue pass defer go new
	func function fn fun def let const var val mut pub public private static void async await throw throws raise raises
	self this super nil null none undefined true false not is and or to be been have has of no an the but
	string str int bool boolean byte any error exception struct map len length make append fmt sprintf
	err ok some unwrap ctx context background cancel close
	test tests testing it describe case cases tt tc run parallel helper cleanup skip temp tmp dir override fact
	pytest mark asyncio parametrize tokio jest vi mock called times arrange act given when then
	assert assertions require expect should that eq ne equal equals deep strict reflect cmp diff errors contain contains
	defined truthy falsy empty fatal fatalf errorf fail failed unexpected mismatch
	name desc input output out got want expected actual result res`)

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var (
	// namePart is a word of a name in any spelling, such as "assert" and "Equal" in assertEqual.
	namePart = regexp.MustCompile(`\p{Lu}+\p{Ll}*|\pL\p{Ll}*`)
	call     = regexp.MustCompile(`(\w+)!?\(`)
)

// isBoilerplate reports whether code says nothing of its subject, as "if err != nil {" and "t.Parallel()" do.
func isBoilerplate(code string) bool {
	for _, part := range namePart.FindAllString(code, -1) {
		if len(part) > 1 && !stockWords[strings.ToLower(part)] {
			return false
		}
	}
	return true
}

// callsIn lists the functions that code calls, other than those of boilerplate.
func callsIn(code string) set {
	calls := set{}
	for _, match := range call.FindAllStringSubmatch(code, -1) {
		if !isBoilerplate(match[1]) {
			calls[match[1]] = true
		}
	}
	return calls
}
