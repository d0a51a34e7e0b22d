package disposable

import "slices"

// cacheFolders are disposable wherever they lie.
var cacheFolders = []string{
	"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".pytype", ".hypothesis", ".ipynb_checkpoints", ".import_linter_cache",
	".parcel-cache", ".turbo", ".nyc_output", ".sass-cache", ".phpunit.cache", ".ccls-cache", ".zig-cache", "zig-cache", ".gradle",
	".cpcache", ".jekyll-cache", "autom4te.cache", ".aider.tags.cache.v*", "node-compile-cache", ".elixir_ls", ".bloop", ".metals", "nimcache",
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
	"lua_modules": Dependencies, "_opam": Dependencies, "vcpkg_installed": Dependencies, "dbt_packages": Dependencies, ".pio": Dependencies,
	".uv-cache": Cache, ".npm-cache": Cache, ".pip-cache": Cache, ".shadow-cljs": Cache, ".swc": Cache, ".kotlin": Cache, ".bsp": Cache,
	"cdk.out": BuildOutput, ".aws-sam": BuildOutput, ".cxx": BuildOutput, ".open-next": BuildOutput,
}

// innerFolders are a tool's part of a folder that holds the project's own files too. Each matches the end of a path.
var innerFolders = map[string]Kind{
	".yarn/cache": Dependencies, ".yarn/unplugged": Dependencies, "vendor/bundle": Dependencies, "renv/library": Dependencies,
	"Carthage/Checkouts": Dependencies, ".m2/repository": Dependencies, ".cargo/registry": Dependencies, ".cargo/git": Dependencies,
	".nuget/packages": Dependencies, ".bun/install": Dependencies,
	".nx/cache": Cache, ".nx/workspace-data": Cache, ".vitepress/cache": Cache,
	"Carthage/Build": BuildOutput, ".vitepress/dist": BuildOutput, ".vuepress/dist": BuildOutput, ".vercel/output": BuildOutput,
}

// stateFolders and stateFiles belong to one machine. A tool cannot make them again.
var (
	stateFolders = []string{
		".vs", "xcuserdata", ".Rproj.user", ".history", ".vagrant", ".wrangler", ".netlify", ".firebase", ".godot", ".playwright-mcp", "mlruns", "__MACOSX",
	}
	stateFiles = []string{"nohup.out", "pyvenv.cfg", "npm-debug.log*", "yarn-error.log", ".Rhistory", ".nfs0*", "._*"}
)

// markers are the files by which a tool signs a folder of any name.
var markers = []struct {
	file string
	kind Kind
}{
	{"pyvenv.cfg", Dependencies}, {"conda-meta", Dependencies},
	{".rustc_info.json", BuildOutput}, {"CMakeCache.txt", BuildOutput}, {"meson-private", BuildOutput}, {"CACHEDIR.TAG", Cache},
	{".last-run.json", BuildOutput}, {".resultset.json", BuildOutput},
}

// folderRule is a name that people use for their own folders too, with what shows that a tool made this one.
type folderRule struct {
	kind  Kind
	names []string
	// beside are the files of which one must lie next to it, unless atRoot is set and it lies at the root.
	beside []string
	atRoot bool
	// holding are the files of which it must hold one, at any depth.
	holding []string
	// unless are the entries that show it to be written by hand, where no ignore rule says otherwise.
	unless      []string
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
		"*.jar", "*.whl", "*.wasm", "*.js.map", "*.css.map", "*.min.js", "bundle.js", "*.bundle.js", "bundle.*.js", "*.chunk.js", "*.tsbuildinfo", "asset-manifest.json",
		"lcov.info", "coverage-final.json", "build.ninja", "bdist.*", "*.doctree",
	})
	// packaging is what a hand-written "dist" holds.
	packaging = []string{"*.spec", "*.service", "*.desktop", "PKGBUILD", "debian", "rpm", "systemd"}
	// handWritten files are not at the top of a build's output.
	handWritten = []string{"*.go", "*.rs", "*.py", "*.rb", "*.java", "*.kt", "*.tsx", "*.sh", "*.config.js", "Dockerfile*"}
)

var folderRules = []folderRule{
	{kind: BuildOutput, names: []string{"target"}, beside: slices.Concat(jvmManifests, []string{"Cargo.toml", "dbt_project.yml", "*.sbt", "build.properties"})},
	{kind: BuildOutput, names: []string{"build"}, beside: []string{"build.gradle*", "settings.gradle*", "pubspec.yaml"}},
	{kind: BuildOutput, names: []string{"obj"}, beside: dotnetProjects},
	{kind: BuildOutput, names: []string{"bin"}, beside: dotnetProjects, holding: []string{"Debug", "Release", "*.dll"}},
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
	{kind: Dependencies, names: []string{"packages"}, beside: []string{"*.sln"}, holding: []string{"*.nupkg"}, guess: true},
	{kind: Dependencies, names: []string{"local"}, beside: []string{"cpanfile"}, holding: []string{"perl5"}, guess: true},
	{kind: Dependencies, names: []string{"mod"}, holding: []string{"*@v[0-9]*.[0-9]*.[0-9]*"}, guess: true},
	{kind: Dependencies, names: []string{"bin", "Scripts"}, beside: []string{"pyvenv.cfg"}, holding: []string{"activate"}, unless: handWritten, guess: true},
	{kind: Cache, names: []string{".cache"}, guess: true},
	{kind: Cache, names: []string{"cache"}, holding: []string{"bootsnap"}, guess: true},
	{kind: Cache, names: []string{"Library"}, beside: []string{"ProjectSettings"}, guess: true},
	{kind: BuildOutput, names: []string{"site"}, beside: []string{"mkdocs.yml"}, holding: []string{"sitemap.xml.gz"}, guess: true},
	{kind: BuildOutput, names: []string{"public"}, beside: []string{".hugo_build.lock"}, holding: []string{"sitemap.xml"}, guess: true},
	{kind: BuildOutput, names: []string{"staticfiles"}, beside: []string{"manage.py"}, holding: []string{"admin"}, guess: true},
	{kind: BuildOutput, names: []string{"dist"}, beside: manifests, atRoot: true, unless: packaging, guess: true},
	{kind: BuildOutput, names: outputNames, beside: manifests, atRoot: true, onlyIgnored: true},
	{kind: BuildOutput, names: outputNames, holding: artifacts, unless: handWritten, guess: true},
	{kind: BuildOutput, names: []string{"build"}, beside: pythonManifests, holding: []string{"lib", "lib.*"}, unless: handWritten, guess: true},
	{kind: BuildOutput, names: []string{"build", "out"}, beside: []string{"package.json"}, holding: []string{"index.html", "*.d.ts"}, unless: handWritten, guess: true},
}

// fixtureFolders hold what tests read, which may look like anything.
var fixtureFolders = []string{"testdata", "test-data", "test_data", "*fixtures", "__fixtures__", "fixture"}

// fixturePaths are the same in two parts.
var fixturePaths = []string{"test*/data", "test*/cases", "test*/resources", "test*/files"}

// looseObjects are left beside their source by a compiler, and no project commits them.
var looseObjects = []string{"*.o", "*.class"}

var cacheFiles = []string{
	".DS_Store", "Thumbs.db", "*.pyc", "*.pyo", "*.tsbuildinfo", ".eslintcache", ".stylelintcache", ".coverage", ".phpunit.result.cache",
	".coverage.*.*.*", "install-state.gz",
}

var backupFiles = []string{"*~", ".*.sw[j-p]", "*.sw[op]", "#*#", ".#*", "~$*", ".~lock.*", "*.kate-swp", "*.orig", "*.rej", "*.bak"}

// stubs and rootStubs are the paths that agents' sandboxes guard. None is of use when it is empty.
var (
	stubs = []string{
		".bashrc", ".bash_profile", ".bash_aliases", ".profile", ".zshrc", ".zprofile", ".zshenv", ".gitconfig", ".gitmodules", ".ripgreprc", ".netrc",
		".mcp.json", ".claude", ".codex", ".agents", ".gemini", ".cursor", ".idea", ".vscode", ".github", ".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml",
		"package.json", "package-lock.json", "pnpm-lock.yaml", ".env", ".env.local", ".env.*.local", ".env.development", ".env.test", ".env.production",
	}
	rootStubs = []string{"HEAD", "config", "hooks", "objects", "refs", "scripts"}
	// meantEmpty are files that people leave empty on purpose.
	meantEmpty = []string{".gitkeep", ".keep", ".nojekyll", "__init__.py*", "py.typed"}
)
