package managed

import "testing"

func TestOnlyAToolsRecordsMakeAFileManaged(t *testing.T) {
	files := map[string]string{
		"svc/vendor/modules.txt":                   "",
		"php/vendor/composer/installed.json":       "",
		"third_party/serde/.cargo-checksum.json":   "",
		"env/pyvenv.cfg":                           "",
		"ios/Podfile":                              "",
		"gradle/wrapper/gradle-wrapper.properties": "",
		"go.mod":            "",
		"web/tsconfig.json": "{\n// a comment\n\"compilerOptions\": {\"outDir\": \"./dist/\",}}",
		"web/src/a/cart.ts": "",
	}
	has := func(path string) bool { _, found := files[path]; return found }
	tree := NewTree(has, func(path string) []byte {
		if !has(path) {
			return nil
		}
		return []byte(files[path])
	})
	for file, want := range map[string]bool{
		"svc/vendor/example.com/a/a.go": true,
		"php/vendor/a/b/C.php":          true,
		"third_party/serde/src/lib.rs":  true,
		"env/bin/activate":              true,
		"ios/Pods/A/a.swift":            true,
		"web/node_modules/a/a.js":       true,
		"gradlew":                       true,
		"web/dist/a/cart.js":            true,
		"web/dist/a/cart.d.ts":          true,
		"web/dist/loader.js":            false,
		"vendor/views.go":               false,
		"php/views/vendor/mail.php":     false,
		"third_party/stripe/client.py":  false,
		"venv/create.py":                false,
		"k8s/Pods/list.swift":           false,
		"my_node_modules/a.js":          false,
		"tools/gradlew":                 false,
		"generated/id_gen.py":           false,
	} {
		if got := tree.Manages(file); got != want {
			t.Errorf("%s: managed is %t", file, got)
		}
	}
}
