package byname_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/byname"
)

func TestMerges(t *testing.T) { breakstest.Run(t, byname.Checker, "testdata/*.txtar") }

func BenchmarkSound(b *testing.B) { breakstest.Sound(b, byname.Checker) }

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		"class A extends B { A(int a) { super(a); new A(b.c(), 1); } }\nclass B extends A { B b = b.b.b; }",
		"typedef struct { int a, *b; } t;\n#define F(a, ...) a\nint f(t *p) { switch (p->a) { case 1: case 1: F(",
		"class A < A\n  include B\n  def a(b, c:) = a(b).a\n  x = x.y\n  case x\n  when 1,",
		"enum class A(val a: Int) { B(1); constructor() }\nfun A.f(a: A) = when (a) { B -> f(a) }",
		"<?php use A\\B; class A { use B; function __construct(private A $a) { $this->a->",
		"extension A { init(a b: Int) { A(a: 1) { c, d in",
		"f() { f; }\n. ./a.sh\nfunction",
	} {
		f.Add(seed)
	}
	breakstest.Fuzz(f, byname.Checker, "a.java", "a.kt", "a.cs", "a.c", "a.cc", "a.rb", "a.php", "a.swift", "a.sh")
}
