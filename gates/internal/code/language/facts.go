package language

// Files says which files hold the language.
type Files struct {
	// Extensions are in lower case, with their dot.
	Extensions []string
	// Interpreters are the programs that a #! line may name, less any version.
	Interpreters []string
	// ScriptExtensions are those of files that are run, and never imported.
	ScriptExtensions []string
	// BuiltEndings end the names of files that builds often write.
	BuiltEndings []string
	// LargeAreData is set when an extension also names a kind of large binary, as .ts names video.
	LargeAreData bool
}

// Functions says how functions are declared and called.
type Functions struct {
	// Constructor is the name of every constructor. Empty where one is named after its type.
	Constructor string
	// NoConstructors is set when calling a type's name never runs code.
	NoConstructors bool
	// Overloads is set when functions of one name are told apart by their parameters.
	Overloads bool
	// Untyped is set when nothing checks the types that a signature states.
	Untyped bool
	// StatesResults is set when a function that states no result has none.
	StatesResults bool
	// NamedReceiver is set when a method names its receiver, as in "func (r *Reader)".
	NamedReceiver bool
	// StaticWithoutSelf is set when a function of a type is a method only if its head has "self".
	StaticWithoutSelf bool
	// NamingBrackets are the closing brackets, besides }, within which a head may name variables that are no parameters.
	NamingBrackets Words
}

// Modules says how one file reaches the names of another.
type Modules struct {
	Paths PathStyle
	// EntryFile is the stem of the file that stands for its folder in an import.
	EntryFile string
	// CompiledExtension may stand in an import for the file's own.
	CompiledExtension string
	// OtherExtensions are those of files that are not in the language, and that an import may name without their extension.
	OtherExtensions []string
	// Includers are the words before a string that names a file to take in whole.
	Includers []string
	// FileKeyword declares a module that lies in a file of the same name, as in "mod parser;".
	FileKeyword string
	// MainPackage is the name of a package that is a program.
	MainPackage string
}

// PathStyle says how an import's path leads to a file.
type PathStyle int

// The styles of path.
const (
	Unresolved    PathStyle = iota // only the build knows
	FilePath                       // "util/text.h", from some root
	RelativePath                   // "./text" from the file's folder, or "@/util/text" from the project's root
	DottedModule                   // "util.text", or ".text" from the file's folder
	ClassPath                      // "com.example.Text": the folders spell a domain, and then the package
	NamespacePath                  // "App\Util\Text", whose first part stands for a folder of another name
	ModulePath                     // the name in the manifest, and then a folder
)

// Manifest says where a project states its version of the language, and its dependencies.
type Manifest struct {
	Format ManifestFormat
	// AssumedVersion counts for a project that states none.
	AssumedVersion string
}

// ManifestFormat picks one of the readers of package manifest.
type ManifestFormat int

// The formats of manifest.
const (
	NoManifest  ManifestFormat = iota
	GoMod                      // go.mod
	PackageJSON                // package.json, and the files that pin Node
	TSConfig                   // those, and tsconfig.json
	Pyproject                  // pyproject.toml, and the older files of setuptools and pip
)

// Tests says how tests are known, beyond the names and marks that all languages share.
type Tests struct {
	// Files surely hold tests.
	Files []TestFile
	// OnlyThese is set when the toolchain builds all other files into the product, even in a folder named test.
	OnlyThese bool
	// Unmarked is set when the code of a test looks like any other, so that a likely name must be enough.
	Unmarked bool
}

// TestFile describes the path of a file of tests.
type TestFile struct {
	// Prefix starts its name and Suffix ends it.
	Prefix, Suffix string
	// Folder, when not empty, lies above it and outside the product's own folders.
	Folder string
}

// Debug lists the calls that may be left over from debugging, with a comma between calls and a space between tokens.
type Debug struct {
	Breakpoint string // they stop the program
	Dump       string // they exist for debugging
	Print      string // they print, for a user or for debugging
	Diagnostic string // they print, and are mostly meant to stay

	// IgnoreMethods is set when a method of the same name does not hide one of these calls.
	IgnoreMethods bool
	// WholeStatement is set when such a call at the start of a line counts only if nothing follows it.
	WholeStatement bool
}

// Stubs says what unwritten code looks like.
type Stubs struct {
	// Marker is a call that exists only to stand for unwritten code: a name, and then ! or (.
	Marker string
	// Complaint is a word that fails with "not implemented".
	Complaint string
	// ThrowDeclares is set when a method that only throws is the usual way to declare an abstract one.
	ThrowDeclares bool
	// EmptyIsUnwritten is set when no interface calls for empty functions, so that one is likely unwritten.
	EmptyIsUnwritten bool
}
