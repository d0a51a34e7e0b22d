package onlycopy

// localFolders and localFiles may be the only copy of what they hold, but no build takes them for source.
var (
	localFolders = []string{
		".idea", ".vscode", ".vs", ".zed", ".history", ".claude", ".codex", ".cursor", ".gemini", ".planning", ".gm", ".bundle", ".husky",
	}
	localFiles = []string{
		"*.log", "*.pid", "nohup.out", "*~", "*.sw[op]", "*.orig", "*.rej", "*.bak", "*.iml",
		".envrc", ".npmrc", ".python-version", ".tool-versions", "local.properties", "*.local.md", ".aider*", ".gm.yml",
		// Where a project ignores these, installing its dependencies writes them.
		"*.lock", "package-lock.json", "pnpm-lock.yaml", "go.work", "go.work.sum", ".pnp.*",
	}
)

// compiledFrom maps the ending of a file that a compiler writes beside its source to the endings of that source.
var compiledFrom = map[string][]string{
	".js": {".ts", ".tsx", ".jsx", ".coffee"}, ".js.map": {".ts", ".tsx"}, ".d.ts": {".ts", ".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"},
	".css": {".scss", ".sass", ".less"}, ".css.map": {".scss", ".sass", ".less"}, ".c": {".pyx", ".y", ".l"}, ".h": {".h.in", ".y"}, ".mo": {".po"},
}

// programMagic starts an ELF program, and a Mach-O one for one processor or for several.
var programMagic = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// writtenFiles are, beside code, what people keep in a folder named like build output.
var writtenFiles = []string{"*.md", "*.sql", "*.yml", "*.yaml", "*.toml", "*.ps1", "*.tf", "Dockerfile*"}

// locationFiles and the scripts in locationFolders hold absolute paths: those of Python's installers, pnpm, CMake and Meson.
var (
	locationFiles = []string{
		"*.pth", "*.egg-link", "__editable__*", "direct_url.json", "CMakeCache.txt", "*.cmake", "*.make", "Makefile*", "*.ninja", "link.txt",
	}
	locationFolders = []string{"bin", ".bin", "Scripts"}
)
