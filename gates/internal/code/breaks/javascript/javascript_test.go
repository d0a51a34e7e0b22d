package javascript_test

import (
	"fmt"
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/javascript"
)

func TestMerges(t *testing.T) { breakstest.Run(t, javascript.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, javascript.Checker) }

// doubling declares types of which each names the one before it twice.
func doubling(format string) string {
	var code strings.Builder
	for i := range 60 {
		fmt.Fprintf(&code, format, i+1, i)
	}
	return code.String() + "let x: T60<1> = {}; x.a"
}

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		"export * from './a'; export { b } from './b'; import { b as c, d } from './a'; export default c; c.e(d)",
		"class A extends A implements A { @b() c = this.c; constructor(private d?: A) { super.e() } }; new A(1, 2).f",
		"type A<T> = A<A<T>> & B; interface B extends B, Omit<A<1>, keyof B> { c: B['c'] }; const d: A<B> = { c: d.c }",
		"const a = b, b = a, { c: [d = a] } = f(); function f() { return { ...f(), g: `${`${f().g}`}` } }",
		"module.exports = { ...require('./c') }; exports.a = () => <A {...b} c-d='e'>it's <b>{f}</b></A>",
		"enum A { B } namespace C { export const d = C.d } function e(f: A): 1 { switch (f) { case A.B: case A.B: } }",
		"import { z } from 'zod'; const a = z.object({ a }).merge(a); const b: z.infer<typeof a> = { b: await 1 }",
		`{ "extends": "./tsconfig", "workspaces": ["**"], "exports": { "./*": null }, "compilerOptions": { "paths": { "*": ["*"] } } }`,
		"function f( { const a = ",
		strings.Repeat("a < ", 2000) + "a",
		strings.Repeat("(", 1000) + "a" + strings.Repeat(")", 1000),
		strings.Repeat("(a): (", 300) + strings.Repeat(")", 300),
		"a" + strings.Repeat(".b()", 2000),
		doubling("type T%d<A> = T%[2]d<A> | T%[2]d<A>\n"),
		doubling("interface T%d<A> extends T%[2]d<A>, T%[2]d<A> { a: 1 }\n"),
	} {
		f.Add(seed)
	}
	breakstest.Fuzz(f, javascript.Checker, "a.ts", "b.tsx", "c.js", "tsconfig.json", "package.json")
}
