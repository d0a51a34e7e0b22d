package observability

import (
	"strings"
	"testing"

	"gitgm/gates/internal/code/source"
)

func leftoversIn(path, code string) (count int) {
	file := source.Parse(path, []byte(code))
	for _, c := range callsIn(file) {
		if c.isLeftover(roleOf(path, file, nil)) {
			count++
		}
	}
	return count
}

var leftovers = []string{
	`cart/a.go package cart; func add(x int) { log.Printf("DEBUG: adding %v", x) }`,
	`src/a.js const add = x => put(x).then(console.log)`,
	`src/a.js function add() { process.stdout.write('here 1\n') }`,
	"shop/a.py def add(x):\n    print(f'{x=}', file=sys.stderr)",
	"shop/a.py def add(x):\n    traceback.print_exc()",
	`src/cart.rs fn add() { eprintln!("x = {:?}", x); }`,
	`Cart.java class Cart { void add() { System.err.println(">>> adding " + x); } }`,
	`cart.c void add() { fprintf(stderr, "%s:%d got here\n", __FILE__, __LINE__); }`,
	`Cart.php <?php function add($x) { error_log(print_r($x, true)); }`,
	`cart/a.go package cart; func add(x int) { fmt.Println("adding", x) }`,
	`cart/a.go package cart; func add(x int) { spew.Dump(x) }`,
	`cmd/shop/main.go package main; func main() { fmt.Printf("DEBUG: %v\n", x) }`,
	`cart/a.go package cart; func add() { log.Println("got here") }`,
	`src/a.js export const add = x => { console.log("x", x) }`,
	`src/a.tsx function Cart() { debugger; return <p/> }`,
	`src/cli.ts function run() { console.error(">>> here 2") }`,
	"shop/a.py def add(x):\n    print(f'{x=}')",
	"scripts/a.py import pdb; pdb.set_trace()",
	"shop/a.py def add(x):\n    log.debug(x)\n    breakpoint()",
	`src/main.rs fn main() { let x = dbg!(1); }`,
	`src/cart.rs fn add() { println!("{:?}", x); }`,
	`com/example/Cart.java class Cart { void add() { System.out.println(x); } }`,
	`Cart.java class Cart { void add() { try {} catch (E e) { e.printStackTrace(); } } }`,
	`Cart.cs class Cart { void Add() { System.Console.WriteLine(x); } }`,
	`cart.c void add() { printf("%d\n", x); }`,
	`cart.cpp void add() { std::cout << x << std::endl; }`,
	"lib/cart.rb def add(x)\n  p x\nend",
	"lib/cart.rb def add(x)\n  binding.pry\nend",
	`Cart.php <?php function add($x) { var_dump($x); }`,
	`Cart.kt fun add(x: Int) { println(x) }`,
	`Cart.swift func add(x: Int) { print(x) }`,
	"lib/cart.sh add() {\n  echo \"DEBUG $1\"\n}",
}

var intended = []string{
	`src/a.js const logger = createLogger(console.log)`,
	`src/a.js function add() { console.error("error:", error) }`,
	`src/cart.rs fn add() { eprintln!("cannot add: {:?}", e); }`,
	"a.py def add(out):\n    print('total:', total, file=out)",
	`cmd/shop/list.go package main; func list() { fmt.Println("name:", name) }`,
	`cart/a.go package cart; func PrintCart() { fmt.Println(x) }`,
	"cart/a.go package cart\nfunc add() {\n\tif opts.Verbose {\n\t\tfmt.Println(\"DEBUG\", x)\n\t}\n}",
	`cart/a.go package cart; func add() { fmt.Fprintln(w, x); s := "fmt.Println(x)" /* fmt.Println(x) */ }`,
	`cart/a.go package cart; func add() { log.Printf("[DEBUG] adding %d", x) }`,
	`src/a.js function add() { console.error(err); tools.debugger = { debugger: 1 } }`,
	`src/cli.js function run() { console.log("Debug mode is on") }`,
	`src/a.js const add = (console) => { console.log(1) }`,
	`scripts/a.js console.log("DEBUG", x)`,
	"a.py #!/usr/bin/env python\nprint(x)",
	"a.py def add():\n    print(x)\nif __name__ == '__main__':\n    add()",
	"a.py def add(out):\n    print(x, file=out)\n    printer.print(x)",
	"a.py from rich import print\ndef add():\n    print(x)",
	`src/cart.rs #[cfg(test)] mod tests { fn add() { dbg!(x); } }`,
	`build.rs fn main() { println!("cargo:rerun-if-changed=a"); }`,
	"cart.c void add() {\n#ifdef DEBUG\n  printf(\"%d\", x);\n#endif\n}",
	"lib/cart.rb def add(x)\n  p = x\n  p.name\n  p\nend",
	`Cart.php <?php function add($x) { echo $x; return print_r($x, true); }`,
	"lib/cart.sh add() {\n  echo \"$1\"\n}",
}

func TestLeftoversAreToldFromOutput(t *testing.T) {
	for want, cases := range [][]string{intended, leftovers} {
		for _, text := range cases {
			path, code, _ := strings.Cut(text, " ")
			if got := leftoversIn(path, code); got != want {
				t.Errorf("%s: got %d, want %d", text, got, want)
			}
			for cut := range code { // half written, it must not fail
				leftoversIn(path, code[:cut])
			}
		}
	}
}
