package source

import (
	"path"
	"slices"
	"strings"
)

var extensions = map[string]Language{
	".go": Go,
	".js": JavaScript, ".jsx": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript,
	".ts": TypeScript, ".tsx": TypeScript, ".mts": TypeScript, ".cts": TypeScript,
	".py": Python, ".pyw": Python,
	".rs": Rust, ".java": Java, ".cs": CSharp,
	".c": C, ".h": C,
	".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP, ".hh": CPP, ".hpp": CPP, ".hxx": CPP, ".ipp": CPP, ".inl": CPP,
	".rb": Ruby, ".rake": Ruby, ".php": PHP,
	".kt": Kotlin, ".kts": Kotlin, ".swift": Swift,
	".sh": Shell, ".bash": Shell, ".zsh": Shell, ".ksh": Shell,
}

var interpreters = map[string]Language{
	"sh": Shell, "bash": Shell, "dash": Shell, "zsh": Shell, "ksh": Shell, "ash": Shell,
	"python": Python, "pypy": Python, "uv": Python, "ruby": Ruby, "php": PHP,
	"node": JavaScript, "nodejs": JavaScript, "zx": JavaScript,
	"deno": TypeScript, "bun": TypeScript, "tsx": TypeScript, "ts-node": TypeScript,
}

// LanguageOf tells a file's language from its name. A script with no extension
// is unknown here, though Parse reads it: see MayHoldCode.
func LanguageOf(name string) (Language, bool) {
	language, ok := extensions[strings.ToLower(path.Ext(name))]
	return language, ok
}

// MayHoldCode reports whether a file of this name is worth handing to Parse.
func MayHoldCode(name string) bool {
	_, known := LanguageOf(name)
	return known || path.Ext(name) == ""
}

func interpreterOf(text string) (Language, bool) {
	line, _, _ := strings.Cut(text, "\n")
	command, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return "", false
	}
	for word := range strings.FieldsSeq(command) {
		if language, ok := interpreters[strings.TrimRight(path.Base(word), "0123456789.")]; ok {
			return language, true
		}
	}
	return "", false
}

// pathKind describes a kind of file by its path. A stem is a base name less its last extension.
type pathKind struct {
	folders        []string // in lower case
	folderSuffixes []string
	stems          []string
	stemPrefixes   []string
	stemSuffixes   []string
}

var testPaths = pathKind{
	folders: []string{
		"test", "tests", "__tests__", "spec", "specs", "testdata", "test-data", "test_data", "testsuite", "unittests",
		"__mocks__", "mocks", "fixtures", "__fixtures__", "e2e", "cypress", "bench", "benches", "benchmark", "benchmarks",
		"testutil", "testutils", "test-utils", "test_utils", "testhelpers", "test-helpers",
	},
	folderSuffixes: []string{"Tests", ".Test", "androidTest", "commonTest", "jvmTest", "jsTest", "nativeTest", "integrationTest", "testFixtures", "-tests", "_tests", "_test", ".Specs"},
	stems:          []string{"test", "tests", "conftest", "setupTests", "testutil", "testutils", "test-utils"},
	stemPrefixes:   []string{"test_", "test-"},
	stemSuffixes: []string{
		"_test", "_tests", "-test", ".test", ".spec", "_spec", "-spec", "_unittest", ".test-d", ".cy", ".e2e", ".bench", ".stories",
		"Test", "Tests", "TestCase",
	},
}

var vendoredPaths = pathKind{
	folders: []string{
		"vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "node_modules",
		"bower_components", "site-packages", ".venv", "venv", ".yarn", "carthage", "godeps",
		"dist", ".next", ".nuxt", "generated", "__generated__", "generated-sources",
	},
	folderSuffixes: []string{"Pods"},
	stems:          []string{"gradlew", "mvnw", "configure", "ltmain", ".pnp", ".pnp.loader", "generated", "wire_gen"},
	stemPrefixes:   []string{"zz_generated"},
	stemSuffixes: []string{
		".min", "-min", ".bundle", ".pb", ".pb.gw", "_pb", "_pb2", "_pb2_grpc", ".gen", "_gen", ".generated", "_generated",
		".g", ".g.i", ".Designer", ".designer",
	},
}

// IsTest reports whether a slash-separated path is that of tests, benchmarks or their fixtures.
// For tests inside other files, see Function.Test.
func IsTest(name string) bool {
	return testPaths.matches(name) || strings.HasPrefix(name, "testing/") && path.Ext(name) != ".go"
}

// IsOnlyTest is IsTest for code that might be reused. In Go, a file or a package named test may be part of the product.
func IsOnlyTest(name string) bool {
	if path.Ext(name) == ".go" {
		return strings.HasSuffix(name, "_test.go") || strings.Contains("/"+name, "/testdata/")
	}
	return IsTest(name)
}

// IsVendored reports whether a slash-separated path is that of someone else's
// code, or of code that a program wrote. See also File.Generated.
func IsVendored(name string) bool { return vendoredPaths.matches(name) }

func (k *pathKind) matches(name string) bool {
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if slices.Contains(k.folders, strings.ToLower(folder)) || anyAffix(folder, k.folderSuffixes, strings.HasSuffix) {
			return true
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return slices.Contains(k.stems, stem) ||
		anyAffix(stem, k.stemPrefixes, strings.HasPrefix) || anyAffix(stem, k.stemSuffixes, strings.HasSuffix)
}

func anyAffix(text string, affixes []string, has func(text, affix string) bool) bool {
	return slices.ContainsFunc(affixes, func(affix string) bool { return has(text, affix) })
}

// showcases are the folders whose programs are each meant to be read alone.
var showcases = []string{"example", "examples", "_examples", "samples", "demos", "tutorials", "migrations"}

// IsShowcase reports whether a slash-separated path is that of code that must stand alone, such as an example.
func IsShowcase(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	if folders[0] == "docs" { // a deeper one is code about docs
		return true
	}
	// In Java and its kin, com/example is a package's name.
	return !slices.Contains(folders, "com") && !slices.Contains(folders, "org") &&
		slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(showcases, folder) })
}
