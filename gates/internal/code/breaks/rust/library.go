package rust

import (
	_ "embed" // for the outline of the standard library
	"sync"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

// libraryText outlines, in Rust, those types of the standard library through which a project's own types often pass.
//
//go:embed library.txt
var libraryText []byte

var library = sync.OnceValue(func() *scope {
	file := syntax.Read("", source.Parse("library.rs", libraryText))
	owner := &crate{}
	owner.root = &scope{Block: file.Top, file: file, crate: owner}
	return owner.root
})

const (
	standardCrates syntax.WordList = "std core alloc proc_macro"
	integers       syntax.WordList = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"
	floats         syntax.WordList = "f32 f64"
	primitives                     = integers + " " + floats + " bool char str"

	prelude syntax.WordList = `Option Some None Result Ok Err String Vec Box ToString ToOwned Clone Copy Send Sync Sized Unpin
		Drop Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce AsRef AsMut Into From TryFrom TryInto Default Iterator IntoIterator
		FromIterator Extend DoubleEndedIterator ExactSizeIterator PartialEq Eq PartialOrd Ord Future IntoFuture
		drop size_of size_of_val align_of align_of_val`

	// formatMacros take expressions, of which a string may name variables.
	formatMacros syntax.WordList = `assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne format format_args
		print println eprint eprintln write writeln panic todo unimplemented unreachable`
	// expressionMacros take expressions.
	expressionMacros syntax.WordList = "vec dbg matches"
	// reportMacros are like formatMacros, in the common crates for errors, logs and colours.
	reportMacros syntax.WordList = "anyhow bail ensure eyre trace debug info warn error cformat cprint cprintln ceprintln cwrite cwriteln"
	// literalMacros take no code, and make no items.
	literalMacros syntax.WordList = `cfg column compile_error concat env file include_bytes include_str line module_path
		option_env stringify`
	// quotingMacros take code that is not resolved where it stands.
	quotingMacros  syntax.WordList = "quote quote_spanned parse_quote parse_quote_spanned paste asm offset_of"
	standardMacros                 = formatMacros + " " + expressionMacros + " " + literalMacros + ` include thread_local try
		is_x86_feature_detected Clone Copy Debug Default PartialEq Eq PartialOrd Ord Hash`

	// plainDerives give a type only what the library's outline or universalMembers list, and
	// itemlessDerives only associated functions, or methods that are seldom called.
	plainDerives    syntax.WordList = "Clone Copy Debug Default PartialEq Eq PartialOrd Ord Hash Serialize Deserialize"
	itemlessDerives syntax.WordList = "Error Parser Args Subcommand ValueEnum JsonSchema Display From Into EnumString"

	// universalMembers come from traits that most types have, or that a reference has for itself.
	universalMembers syntax.WordList = `into from try_into try_from to_string to_owned clone clone_from clone_into borrow borrow_mut
		as_ref as_mut deref deref_mut type_id eq ne cmp partial_cmp lt le gt ge max min clamp hash fmt into_iter into_future
		serialize deserialize source`
	// wrapperMethods are those that tell that their receiver is taken for an Option or a Result.
	wrapperMethods syntax.WordList = `unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_err expect_err is_ok is_err
		is_some is_none is_some_and is_ok_and map_err ok_or ok_or_else with_context`
	// futureMethods are those that other crates give to futures, under names that the outline has too.
	futureMethods syntax.WordList = "map map_err and_then or_else unwrap_or_else context with_context"
	// standIns are the outline's names for whole families of types.
	standIns syntax.WordList = "Items Guard Slot"
)

func libraryItem(name string) answer {
	items := library().Named[name]
	if items == nil {
		return answer{}
	}
	return answer{state: found, definition: definition{item: items[0], home: library()}}
}

func libraryType(name string, args ...*typ) *typ {
	return &typ{kind: named, definition: libraryItem(name).definition, args: args}
}

func (d definition) isLibrary() bool { return d.home == library() }

// outermost finds what needs no import.
func outermost(name string, space namespace) answer {
	switch {
	case space == macros && standardMacros.Has(name), space == types && standardCrates.Has(name):
		return foundOutside(inStandardLibrary)
	case space == macros || !prelude.Has(name) && !primitives.Has(name):
		return answer{state: missing}
	case space == types:
		return outsideName(inStandardLibrary, name, space)
	case primitives.Has(name):
		return answer{state: missing}
	}
	for _, wrapper := range []string{"Option", "Result"} {
		variant := variantOf(libraryItem(wrapper).definition, name)
		if variant.state == found {
			return variant
		}
	}
	return foundOutside(inStandardLibrary)
}

// outsideName finds a name in a module of another crate. Nearly all that crates call Result is an alias of the library's.
func outsideName(where outside, name string, space namespace) answer {
	isOutlined := where == inStandardLibrary || name == "Result"
	if space == types && isOutlined && library().Named[name] != nil {
		return libraryItem(name)
	}
	return foundOutside(where)
}
