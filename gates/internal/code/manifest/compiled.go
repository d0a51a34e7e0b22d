package manifest

import (
	"cmp"
	"path"
	"strings"

	"gitgm/gates/internal/code/paths"
)

// TypeScriptConfig is the file that says where TypeScript's compiler writes.
const TypeScriptConfig = "tsconfig.json"

// compiledEndings maps the ending of a file that TypeScript writes to those of the files that it reads.
var compiledEndings = map[string][]string{
	".js": {".ts", ".tsx"}, ".d.ts": {".ts", ".tsx"}, ".mjs": {".mts"}, ".d.mts": {".mts"}, ".cjs": {".cts"}, ".d.cts": {".cts"},
}

// CompiledFrom lists the paths from which TypeScript would compile a file in a tsconfig's outDir. They may not exist.
func (r *Reader) CompiledFrom(file string) []string {
	for output, inputs := range compiledEndings {
		if stem, fits := strings.CutSuffix(file, output); fits {
			return r.inputsOf(stem, inputs)
		}
	}
	return nil
}

func (r *Reader) inputsOf(stem string, endings []string) []string {
	var inputs []string
	for _, dir := range paths.Upwards(path.Dir(stem)) {
		options := r.ownOptions(path.Join(dir, TypeScriptConfig))
		inside, isOutput := strings.CutPrefix(stem, path.Join(dir, options.OutDir)+"/")
		if options.OutDir == "" || !isOutput {
			continue
		}
		for _, ending := range endings {
			inputs = append(inputs, path.Join(dir, cmp.Or(options.RootDir, "src"), inside+ending), path.Join(dir, inside+ending))
		}
	}
	return inputs
}

// ownOptions reads a tsconfig once, and without those that it extends.
func (r *Reader) ownOptions(name string) compilerOptions {
	options, known := r.options[name]
	if !known {
		options = r.compilerOptions(name, 1)
		r.options[name] = options
	}
	return options
}
