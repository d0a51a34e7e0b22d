package onlycopy

// localFolders and localFiles may be the only copy of what they hold, but no build takes them for source.
var (
	localFolders = []string{
		".idea", ".vscode", ".vs", ".zed", ".history", ".claude", ".codex", ".cursor", ".gemini", ".opencode", ".gm", ".bundle", ".husky",
	}
	logFiles   = []string{"*.log", "*.pid", "nohup.out"}
	localFiles = []string{
		"*~", "*.sw[op]", "*.orig", "*.rej", "*.bak", "*.iml",
		".envrc", ".npmrc", ".python-version", ".tool-versions", "local.properties", "*.local.md", ".aider*", ".gm.yml",
		"*.lock", "go.work",
	}
)

// privateWords in its name, or privateFiles, mark a file that was ignored on purpose, though code may need it.
var (
	privateWords = []string{"local", "private", "personal", "secret", "secrets", "credentials", "override"}
	privateFiles = []string{"*.db", "*.sqlite*", "*.dump"}
)

// installFiles are written by installing a project's dependencies, where it ignores them.
var installFiles = []string{
	"Cargo.lock", "Gemfile.lock", "composer.lock", "poetry.lock", "uv.lock", "yarn.lock", "pubspec.lock",
	"package-lock.json", "pnpm-lock.yaml", "go.work.sum", ".pnp.*",
}

// compiledFrom maps the ending of a file that a compiler writes beside its source to the endings of that source.
var compiledFrom = map[string][]string{
	".js": {".ts", ".tsx", ".jsx", ".coffee"}, ".js.map": {".ts", ".tsx"}, ".d.ts": {".ts", ".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"},
	".css": {".scss", ".sass", ".less"}, ".css.map": {".scss", ".sass", ".less"}, ".c": {".pyx", ".y", ".l"}, ".h": {".h.in", ".y"}, ".mo": {".po"},
}

// programMagic starts an ELF program, and a Mach-O one for one processor or for several.
var programMagic = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// scratchFolders are those of tools' folders in which people and agents put files too. Below the top of one that a tool lays out, they use ownFolders.
var (
	scratchFolders = []string{"build", "_build", "dist", "out", "target", "bin", "obj", "coverage", ".cache"}
	ownFolders     = []string{"notes", "scratch", "data", "results", "bench"}
)

// buildFiles say where a build writes.
var buildFiles = []string{"package.json", "tsconfig.json", "pyproject.toml", "Makefile", "justfile", "Taskfile.yml", ".goreleaser.yaml", ".goreleaser.yml"}

// packedFiles come only from a tool. People write files like emittedFiles too, so those count only where a build is at work.
var (
	packedFiles = []string{
		"*.o", "*.obj", "*.a", "*.so", "*.so.*", "*.dylib", "*.dll", "*.exe", "*.class", "*.jar", "*.war", "*.rlib", "*.beam", "*.pyc", "*.gcda", "*.gcno",
		"*.whl", "*.egg", "*.wasm", "*.map", "*.min.js", "*.min.css", "*.d.ts", "*.d.[cm]ts", "*.tsbuildinfo", "*.doctree", "*.LICENSE.txt",
		"lcov.info", "coverage-*.json", "clover.xml", "CACHEDIR.TAG", ".rustc_info.json", ".rustdoc_fingerprint.json", ".gitignore", ".DS_Store",
		"CMakeCache.txt", "cmake_install.cmake", "CTestTestfile.cmake", "compile_commands.json", "build.ninja", ".ninja_*",
	}
	emittedFiles = []string{
		"*.js", "*.[cm]js", "*.css", "*.html", "*.d", "*.gz", "*.br", "*.tgz", "*.woff", "*.woff2", "*.ttf", "*.ico",
		"*manifest.json", "*.webmanifest", "package.json", "Makefile", "favicon.*", "sort-arrow-sprite.png",
	}
	emittedFolders = []string{"assets", "static", "_next", "_static", "_sources", "lcov-report", "lib", "lib.*", "bdist.*", "temp.*"}
)

// binaryOrText are the names of a compiler's files that people use too, as in .env.test.
var binaryOrText = []string{"*.test", "*.pdb"}

// dataFiles are taken for written in a folder where no build is at work.
var dataFiles = []string{"*.txt", "*.json", "*.jsonl", "*.csv", "*.tsv", "*.xml", "*.db", "*.sqlite*", "*.parquet"}

// writtenFiles are, beside code, what people keep in a folder named like build output.
var writtenFiles = []string{"*.md", "*.sql", "*.yml", "*.yaml", "*.toml", "*.ps1", "*.tf", "*.ipynb", "*.patch", "*.diff", "Dockerfile*"}

// locationFiles and the scripts in locationFolders hold absolute paths: those of Python's installers, pnpm, CMake and Meson.
var (
	locationFiles = []string{
		"*.pth", "*.egg-link", "__editable__*", "direct_url.json", "CMakeCache.txt", "*.cmake", "*.make", "Makefile*", "*.ninja", "link.txt",
	}
	locationFolders = []string{"bin", ".bin", "Scripts"}
)
