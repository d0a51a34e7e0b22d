package disposable

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// files makes a tree of words: "name", "name->target" for a link, "name=" for an empty file, "name=ro" for a read-only one.
func files(words string) fstest.MapFS {
	tree := fstest.MapFS{}
	for word := range strings.FieldsSeq(words) {
		name, target, isLink := strings.Cut(word, "->")
		name, mode, isEmpty := strings.Cut(name, "=")
		switch {
		case isLink:
			tree[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		case mode == "ro":
			tree[name] = &fstest.MapFile{Mode: 0o444}
		case isEmpty:
			tree[name] = &fstest.MapFile{Mode: 0o644}
		default:
			tree[name] = &fstest.MapFile{Data: []byte("x"), Mode: 0o644}
		}
	}
	return tree
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		// The first of files is judged. No root means that it is work.
		files, committed, root string
		ignored, sure          bool
	}{
		{files: "web/node_modules/p/index.js", root: "web/node_modules", sure: true},
		{files: "tools/py/lib/a.py tools/py/pyvenv.cfg", root: "tools/py", sure: true},
		{files: "app/__pycache__/a.pyc", committed: "app/__pycache__/b.pyc", root: "app/__pycache__", sure: true},
		{files: "target/debug/app Cargo.toml", root: "target", sure: true},
		{files: "api/obj/a.json api/api.csproj", root: "api/obj", sure: true},
		{files: "dist/app.js", root: "dist"},
		{files: "dist/app.js", ignored: true, root: "dist", sure: true},
		{files: "build/main.js build/main.js.map", root: "build"},
		{files: "build/main.js", committed: "build/.gitkeep", ignored: true, root: "build", sure: true},
		{files: "vendor/x/x.go vendor/modules.txt", root: "vendor"},
		{files: "node_modules->/elsewhere/node_modules", root: "node_modules", sure: true},
		{files: "web/data->../../data", root: "web/data", sure: true},
		{files: ".bashrc=", root: ".bashrc", sure: true},
		{files: "anything=ro", root: "anything", sure: true},
		{files: "src/.a.go.swp", root: "src/.a.go.swp"},
		{files: "a.go~", root: "a.go~"},
		{files: "api/bin/Debug/api api/api.csproj", root: "api/bin", sure: true},
		{files: "web/.yarn/cache/p.zip", root: "web/.yarn/cache", sure: true},
		{files: ".m2/repository/p/p.pom", root: ".m2/repository", sure: true},
		{files: "go/pkg/mod/corp.io/p@v1.0.0/p.go", root: "go/pkg/mod"},
		{files: "Library/a.db ProjectSettings/a.asset", root: "Library"},
		{files: ".wrangler/state/db.sqlite", ignored: true, root: ".wrangler"},
		{files: "src/a.o", root: "src/a.o"},
		{files: "src/a.o", ignored: true, root: "src/a.o", sure: true},
		{files: "bin/activate pyvenv.cfg", root: "bin"},
		{files: "nohup.out", root: "nohup.out"},

		{files: "build/Dockerfile go.mod"},
		{files: "build/webpack.config.js package.json"},
		{files: "internal/target/target.go go.mod"},
		{files: "src/dist/normal.py pyproject.toml"},
		{files: "bin/cli.js package.json"},
		{files: "vendor/patched.js"},
		{files: "env/prod.yml"},
		{files: "bin/deploy.sh api.csproj"},
		{files: "src/bin/main.rs src/bin/a.wasm"},
		{files: "src/build/bundler.js package.json"},
		{files: "build/lib/util.py build/make.py pyproject.toml"},
		{files: "dist/app.service go.mod"},
		{files: ".yarn/patches/p.patch package.json"},
		{files: ".cargo/config.toml"},
		{files: "tests/data/db.bak"},
		{files: "dist/new.js", committed: "dist/index.js"},
		{files: "test/fixtures/app/node_modules/p/index.js"},
		{files: "testdata/merge.orig"},
		{files: "api/main.py api/pyvenv.cfg api/pyproject.toml"},
		{files: "web/data->../data"},
		{files: ".bashrc"},
		{files: "pkg/__init__.py="},
		{files: "web/lib/money.js web/package.json", ignored: true},
		{files: "src/build/config.js package.json", ignored: true},
	} {
		name := strings.FieldsFunc(c.files, func(r rune) bool { return strings.ContainsRune(" =>", r) })[0]
		finder := NewFinder(files(c.files), files(c.committed))
		match, found := finder.find(strings.TrimSuffix(name, "-"), c.ignored)
		if found != (c.root != "") || match.Root != c.root || match.Sure != c.sure {
			t.Errorf("%s (ignored: %v): got %+v", c.files, c.ignored, match)
		}
	}
}
