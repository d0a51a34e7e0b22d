package source

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	terms "gitgm/gates/internal/code/words"
)

// pathKind describes a kind of file by its path. A stem is a base name less its last extension.
type pathKind struct {
	folders        []string // in lower case
	folderSuffixes []string
	stems          []string
	stemPrefixes   []string
	stemSuffixes   []string
}

// testPaths are names that only tests have.
var testPaths = pathKind{
	folders: []string{
		"test", "tests", "__tests__", "testdata", "test-data", "test_data", "testsuite", "unittests", "__mocks__", "mocks",
		"__fixtures__", "e2e", "e2e_test", "integration_test", "cypress",
		"testutil", "testutils", "test-utils", "test_utils", "testhelpers", "test-helpers",
	},
	folderSuffixes: []string{
		".Tests", ".Test", ".Specs", "UnitTests", "IntegrationTests", "FunctionalTests", "UITests", "unit_tests", "integration_tests",
		"androidTest", "commonTest", "jvmTest", "jsTest", "nativeTest", "integrationTest", "testFixtures",
	},
	stems:        []string{"tests", "conftest", "setupTests", "testutil", "testutils", "test-utils", "test_utils"},
	stemSuffixes: []string{".test", ".spec", "_unittest", ".test-d", ".cy", ".e2e", ".bench", ".stories"},
}

// testLikePaths are names that a product's files have too, as in ab_test.py, SpeedTest.java or app/fixtures.
var testLikePaths = pathKind{
	folders:        []string{"spec", "specs", "fixtures", "bench", "benches", "benchmark", "benchmarks"},
	folderSuffixes: append([]string{"_test"}, suiteSuffixes...),
	stems:          []string{"test"},
	stemPrefixes:   []string{"test_", "test-"},
	stemSuffixes:   []string{"_test", "_tests", "-test", "_spec", "-spec", "Test", "Tests", "TestCase"},
}

var (
	// productFolders hold what ships, so a folder below one is not set aside by its name alone.
	productFolders   = []string{"src", "app", "lib", "internal", "pkg", "cmd"}
	benchmarkFolders = []string{"bench", "benches", "benchmark", "benchmarks"}
	// suiteSuffixes end the name of a folder of tests, or one of the product, as in app/ab_tests.
	suiteSuffixes = []string{"Tests", "-tests", "_tests"}
	// rootTestFolders serve tests when they lie at the root.
	rootTestFolders = []string{"spec", "specs", "fixtures"}

	// testImports are parts of the names of test frameworks, and testWords start what tests call.
	testImports = []string{"test", "junit", "xunit", "nunit", "rspec", "spec_helper", "rails_helper", "jest", "mocha", "chai", "mock", "bench", "criterion"}
	testWords   = []string{"assert", "ASSERT", "Assert", "XCTAssert", "EXPECT_", "TEST", "RSpec"}
	testCalls   = []string{"describe", "it", "expect", "test"}
)

// IsTest reports whether a slash-separated path is named like that of tests, benchmarks or their fixtures.
// That is enough to rank a file lower. To leave it unjudged, ask IsTestFile.
func IsTest(name string) bool { return isSurelyTest(name) || testLikePaths.matches(name) }

// IsTestFile reports whether a file serves tests: by a name that only tests have, or by a likely name and its code.
// The file may be nil. For tests inside other files, see Function.Test.
func IsTestFile(name string, file *File) bool {
	showsTests := file != nil && file.HoldsTests
	return isSurelyTest(name) || showsTests && testLikePaths.matches(name)
}

// IsOnlyTest goes by the names that only tests have, for code that might be reused. In Go, a file or a package named test may be part of the product.
func IsOnlyTest(name string) bool {
	if tests := testsOf(name); tests.OnlyThese {
		return isLanguagesTest(name, tests) || strings.Contains("/"+name, "/testdata/")
	}
	return isSurelyTest(name)
}

// testsOf returns what the file's language says of tests, if it has a language.
func testsOf(name string) language.Tests {
	if lang, known := language.Of(name); known {
		return lang.Tests
	}
	return language.Tests{}
}

func isLanguagesTest(name string, tests language.Tests) bool {
	base := path.Base(name)
	return slices.ContainsFunc(tests.Files, func(file language.TestFile) bool {
		named := strings.HasPrefix(base, file.Prefix) && strings.HasSuffix(base, file.Suffix)
		return named && (file.Folder == "" || slices.Contains(OuterFolders(name), file.Folder))
	})
}

func isSurelyTest(name string) bool {
	tests := testsOf(name)
	root, _, _ := strings.Cut(path.Dir(name), "/")
	switch {
	case testPaths.matches(name), isLanguagesTest(name, tests), slices.Contains(rootTestFolders, root):
		return true
	case root == "testing" && !tests.OnlyThese:
		return true
	}
	folders := OuterFolders(name)
	isSuite := func(folder string) bool { return anyAffix(folder, suiteSuffixes, strings.HasSuffix) }
	asSpelled := strings.Split(path.Dir(name), "/")[:len(folders)]
	return terms.Share(folders, benchmarkFolders) || slices.ContainsFunc(asSpelled, isSuite)
}

// OuterFolders lists a path's folders down to the first that holds the product.
func OuterFolders(name string) []string {
	folders := strings.Split(strings.ToLower(path.Dir(name)), "/")
	i := slices.IndexFunc(folders, func(folder string) bool { return slices.Contains(productFolders, folder) })
	if i < 0 {
		return folders
	}
	return folders[:i]
}

// showsTests reports whether a file declares a test, imports a test framework or asserts.
func (f *File) showsTests() bool {
	isTest := func(fn Function) bool { return fn.Test }
	isFramework := func(imp Import) bool { return anyAffix(strings.ToLower(imp.Path), testImports, strings.Contains) }
	if f.Language.Tests.Unmarked || slices.ContainsFunc(f.Functions, isTest) || slices.ContainsFunc(f.Imports, isFramework) {
		return true
	}
	for i, token := range f.Tokens {
		startsLine := i == 0 || f.Tokens[i-1].Line < token.Line
		if startsLine && (slices.Contains(testCalls, token.Text) || anyAffix(token.Text, testWords, strings.HasPrefix)) {
			return true
		}
	}
	return false
}

func (k *pathKind) matches(name string) bool {
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if slices.Contains(k.folders, strings.ToLower(folder)) || anyAffix(folder, k.folderSuffixes, strings.HasSuffix) {
			return true
		}
	}
	stem := paths.WithoutExtension(base)
	return slices.Contains(k.stems, stem) ||
		anyAffix(stem, k.stemPrefixes, strings.HasPrefix) || anyAffix(stem, k.stemSuffixes, strings.HasSuffix)
}
