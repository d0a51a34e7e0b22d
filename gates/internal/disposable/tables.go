package disposable

import "slices"

// cacheFolders are disposable wherever they lie.
var cacheFolders = []string{
	"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".pytype", ".hypothesis", ".ipynb_checkpoints", ".import_linter_cache",
	".parcel-cache", ".turbo", ".nyc_output", ".sass-cache", ".phpunit.cache", ".ccls-cache", ".zig-cache", "zig-cache", ".gradle",
}

// toolFolders have names that only one tool uses.
var toolFolders = map[string]Kind{
	"node_modules": Dependencies, "bower_components": Dependencies, "jspm_packages": Dependencies, ".pnpm-store": Dependencies,
	".venv": Dependencies, "site-packages": Dependencies, "__pypackages__": Dependencies, ".eggs": Dependencies, ".tox": Dependencies,
	".nox": Dependencies, ".pixi": Dependencies, ".direnv": Dependencies, ".terraform": Dependencies, ".terragrunt-cache": Dependencies,
	".dart_tool": Dependencies, ".gomodcache": Dependencies, "elm-stuff": Dependencies, ".lake": Dependencies,
	".npm": Cache, ".gocache": Cache, ".vite": Cache, ".angular": Cache, ".astro": Cache, ".expo": Cache, ".docusaurus": Cache,
	".next": BuildOutput, ".nuxt": BuildOutput, ".svelte-kit": BuildOutput, ".serverless": BuildOutput, ".stack-work": BuildOutput,
	"dist-newstyle": BuildOutput, "DerivedData": BuildOutput, "zig-out": BuildOutput, "htmlcov": BuildOutput, "CMakeFiles": BuildOutput,
	"storybook-static": BuildOutput, "playwright-report": BuildOutput,
}

// markers are the files by which a tool signs a folder of any name.
var markers = []struct {
	file string
	kind Kind
}{
	{"pyvenv.cfg", Dependencies}, {"conda-meta", Dependencies},
	{".rustc_info.json", BuildOutput}, {"CMakeCache.txt", BuildOutput}, {"meson-private", BuildOutput}, {"CACHEDIR.TAG", Cache},
}

// folderRule is a name that people use for their own folders too, with what shows that a tool made this one.
type folderRule struct {
	kind  Kind
	names []string
	// beside are the files of which one must lie next to it, unless atRoot is set and it lies at the root.
	beside []string
	atRoot bool
	// holding are the files of which it must hold one, at any depth.
	holding     []string
	onlyIgnored bool
	// guess marks evidence that is too weak to delete on, without an ignore rule.
	guess bool
}

var (
	jvmManifests    = []string{"pom.xml", "build.gradle*", "settings.gradle*", "build.sbt", "project.clj"}
	pythonManifests = []string{"pyproject.toml", "setup.py", "setup.cfg"}
	dotnetProjects  = []string{"*.csproj", "*.fsproj", "*.vbproj"}
	manifests       = slices.Concat(jvmManifests, pythonManifests, dotnetProjects, []string{
		"package.json", "tsconfig.json", "deno.json", "go.mod", "Cargo.toml", "CMakeLists.txt", "meson.build", "composer.json", "pubspec.yaml",
	})
	outputNames = []string{"build", "_build", "out", "target", "bin", "obj", "coverage", "cmake-build-*"}
	// objectFiles come from a compiler. Projects commit a few, so one counts only where it is ignored.
	objectFiles = []string{"*.o", "*.a", "*.so", "*.dylib", "*.dll", "*.exe", "*.class", "*.rlib", "*.beam", "*.pdb", "*.gcda", "*.gcno", "*.test"}
	// artifacts show that a build has written to a folder.
	artifacts = slices.Concat(objectFiles, []string{
		"*.jar", "*.whl", "*.wasm", "*.js.map", "*.css.map", "*.min.js", "*bundle*.js", "*.chunk.js", "*.tsbuildinfo", "asset-manifest.json",
		"lcov.info", "coverage-final.json", "build.ninja", "bdist.*", "*.doctree",
	})
)

var folderRules = []folderRule{
	{kind: BuildOutput, names: []string{"target"}, beside: slices.Concat(jvmManifests, []string{"Cargo.toml"})},
	{kind: BuildOutput, names: []string{"build"}, beside: []string{"build.gradle*", "settings.gradle*", "pubspec.yaml"}},
	{kind: BuildOutput, names: []string{"bin", "obj"}, beside: dotnetProjects},
	{kind: BuildOutput, names: []string{"_build"}, beside: []string{"mix.exs", "rebar.config", "dune-project", "conf.py"}},
	{kind: BuildOutput, names: []string{".build"}, beside: []string{"Package.swift"}},
	{kind: BuildOutput, names: []string{".output"}, beside: []string{"package.json"}},
	{kind: BuildOutput, names: []string{"_site"}, beside: []string{"_config.yml", "package.json", "_quarto.yml"}},
	{kind: BuildOutput, names: []string{"*.egg-info"}},
	{kind: Dependencies, names: []string{"*.dist-info"}},
	{kind: Dependencies, names: []string{"deps"}, beside: []string{"mix.exs"}},
	{kind: Dependencies, names: []string{".yarn"}, beside: []string{"package.json"}, onlyIgnored: true},
	{kind: Dependencies, names: []string{"Pods"}, beside: []string{"Podfile"}},
	{kind: Dependencies, names: []string{"vendor"}, holding: []string{"modules.txt", "autoload_real.php", "autoload.php", ".cargo-checksum.json"}, guess: true},
	{kind: Dependencies, names: []string{"bundle", ".bundle"}, holding: []string{"*.gemspec"}, guess: true},
	{kind: Dependencies, names: []string{"vendor"}, beside: []string{"go.mod", "composer.json", "Gemfile"}, onlyIgnored: true},
	{kind: Dependencies, names: []string{"venv"}, holding: []string{"site-packages", "activate"}},
	{kind: Cache, names: []string{".cache"}, guess: true},
	{kind: BuildOutput, names: []string{"dist"}, beside: manifests, atRoot: true, guess: true},
	{kind: BuildOutput, names: outputNames, beside: manifests, atRoot: true, onlyIgnored: true},
	{kind: BuildOutput, names: outputNames, holding: artifacts, guess: true},
	{kind: BuildOutput, names: []string{"build"}, beside: pythonManifests, holding: []string{"lib", "lib.*"}, guess: true},
	{kind: BuildOutput, names: []string{"build", "out"}, beside: []string{"package.json"}, holding: []string{"index.html", "*.d.ts"}, guess: true},
}

// fixtureFolders hold what tests read, which may look like anything.
var fixtureFolders = []string{"testdata", "test-data", "test_data", "*fixtures", "__fixtures__", "fixture"}

var cacheFiles = []string{
	".DS_Store", "Thumbs.db", "*.pyc", "*.pyo", "*.tsbuildinfo", ".eslintcache", ".stylelintcache", ".coverage", ".phpunit.result.cache",
}

var backupFiles = []string{"*~", ".*.sw[j-p]", "*.sw[op]", "#*#", ".#*", "~$*", ".~lock.*", "*.kate-swp", "*.orig", "*.rej", "*.bak"}

// stubs and rootStubs are the paths that agents' sandboxes guard. None is of use when it is empty.
var (
	stubs = []string{
		".bashrc", ".bash_profile", ".bash_aliases", ".profile", ".zshrc", ".zprofile", ".zshenv", ".gitconfig", ".gitmodules", ".ripgreprc", ".netrc",
		".mcp.json", ".claude", ".codex", ".agents", ".gemini", ".idea", ".vscode", ".github", ".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml",
		"package.json", "package-lock.json", "pnpm-lock.yaml", ".env", ".env.local", ".env.*.local", ".env.development", ".env.test", ".env.production",
	}
	rootStubs = []string{"HEAD", "config", "hooks", "objects", "refs", "scripts"}
	// meantEmpty are files that people leave empty on purpose.
	meantEmpty = []string{".gitkeep", ".keep", ".nojekyll", "__init__.py*", "py.typed"}
)
