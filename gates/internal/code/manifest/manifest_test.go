package manifest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/language"
)

type files = map[string]string

func projectOf(path string, tree files, save func(string) string) Project {
	lang, _ := language.Of(path)
	return NewReader(func(name string) []byte {
		if content, ok := tree[name]; ok {
			return []byte(save(content))
		}
		return nil
	}).For(path, lang)
}

func TestProjects(t *testing.T) {
	for name, c := range map[string]struct {
		path         string
		tree         files
		version      Version
		dependencies string
	}{
		"no manifest": {"a.go", nil, Version{1, 21}, ""},
		"nearest module": {"sub/pkg/a.go", files{
			"go.mod":     "module a\ngo 1.24\n",
			"sub/go.mod": "module b\n\ngo 1.20.3 // old\nrequire a.io/x v1.0.0\nrequire (\n\ta.io/y v1.0.0\n\ta.io/z v1.0.0 // indirect\n)\nreplace (\n\ta.io/w => ../w\n)\n",
		}, Version{1, 20}, "a.io/x a.io/y"},
		"no go line":      {"a.go", files{"go.mod": "module a\n"}, Version{1, 16}, ""},
		"broken module":   {"a.go", files{"go.mod": "module a\ngo 1.24\nrequire (\n"}, unreadable, ""},
		"newer directive": {"a.go", files{"go.mod": "module a\ngo 1.30rc1\nnovelty on\n"}, Version{1, 30}, ""},
		"versions that go has yet to resolve": {"a.go", files{
			"go.mod": "module a\ngo 1.22\nrequire (\n\ta.io/x latest\n\ta.io/y/v2 main\n\tgopkg.in/z.v3 4f5c2e1\n\ta.io/w v2.0.0+incompatible\n)\nretract v0.1.0\n",
		}, Version{1, 22}, "a.io/w a.io/x a.io/y/v2 gopkg.in/z.v3"},
		"Latin-1 in a module": {"a.go", files{"go.mod": "// caf\xe9\nmodule a\ngo 1.25.1\ntoolchain go1.26.0\ntool a.io/t\n"}, Version{1, 25}, ""},
		"rare white space":    {"a.ts", files{"tsconfig.json": "{\f\"compilerOptions\": {\v\u00a0// a\u2028\n\"target\": \"es2020\"}}"}, Version{2020}, ""},
		"endless brackets":    {"a.ts", files{"tsconfig.json": strings.Repeat("[", 8<<20)}, Version{es5}, ""},
		"odd comment":         {"a.ts", files{"tsconfig.json": "{\"compilerOptions\": {\"target\": \"es2020\"}} // caf\xe9"}, Version{2020}, ""},
		"workspace package": {"web/a.js", files{
			"package.json":     `{"engines": {"node": "^18.2 || >= 20"}, "dependencies": {"ramda": "1"}}`,
			"web/package.json": `{"dependencies": {"lodash": "4"}, "devDependencies": {"uuid": "9"}}`,
		}, Version{2022}, "lodash"},
		"nvmrc":          {"a.js", files{".nvmrc": "v10.24.1\n"}, Version{2018}, ""},
		"broken package": {"a.js", files{"package.json": `{"engines":`}, unreadable, ""},
		"extended tsconfig": {"web/a.ts", files{
			"package.json":      `{"engines": {"node": ">=22"}}`,
			"base.json":         "{\n// shared\n\"compilerOptions\": {\"lib\": [\"DOM\", \"ES2018\",],},\n}",
			"web/tsconfig.json": `{"extends": "../base", "compilerOptions": {"target": "ESNext", "paths": {"@/*": ["*"]}}}`,
		}, Version{2018}, ""},
		"tsconfig extends itself": {"a.ts", files{"tsconfig.json": `{"extends": ["./tsconfig.json", "../../x"], "compilerOptions": {"target": "es6"}}`}, Version{2015}, ""},
		"pyproject": {"src/a.py", files{
			"pyproject.toml": "[project]\nrequires-python = \"< 4, >= 3.10\"\ndependencies = [\n \"More_Itertools>=9\", # chunks\n \"httpx[http2]\",\n]\n",
		}, Version{3, 10}, "httpx more-itertools"},
		"poetry":       {"a.py", files{"pyproject.toml": "[tool.poetry.dependencies]\npython = \"^3.8\"\ntenacity = { version = \"8\" }\n"}, Version{3, 8}, "tenacity"},
		"setup.py":     {"a.py", files{"setup.py": "setup(\n python_requires='>=3.7',\n install_requires=['a[b]>1', 'c'],\n)\n"}, Version{3, 7}, "a c"},
		"setup.cfg":    {"a.py", files{"setup.cfg": "[options]\ninstall_requires =\n  a\n  c>=2\npython_requires = >=3.6\n"}, Version{3, 6}, "a c"},
		"requirements": {"a.py", files{"requirements.txt": "# web\n-r more.txt\nDjango==5.0\nrich\n", ".python-version": "3.12.1\n"}, Version{3, 12}, "django rich"},
	} {
		for _, save := range []func(string) string{
			strings.Clone,
			func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			got := projectOf(c.path, c.tree, save)
			if dependencies := strings.Join(slices.Sorted(maps.Keys(got.Dependencies)), " "); got.Version != c.version || dependencies != c.dependencies {
				t.Errorf("%s: got %v and %q, want %v and %q", name, got.Version, dependencies, c.version, c.dependencies)
			}
		}
	}
}

func FuzzManifests(f *testing.F) {
	f.Add("go 1.21\nrequire (\n")
	f.Add("module a/v1\nrequire gopkg.in/b.v-unstable main\nretract v1\n")
	f.Add(`{"extends": "./a", "engines": {"node": "<"}}`)
	f.Fuzz(func(t *testing.T, content string) {
		reader := NewReader(func(name string) []byte {
			if strings.HasPrefix(name, "../") {
				t.Fatalf("read %s, outside the repository", name)
			}
			return []byte(content)
		})
		for _, lang := range language.All {
			reader.For("a/b", lang)
		}
	})
}
