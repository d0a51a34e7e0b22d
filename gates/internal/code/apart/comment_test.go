package apart

import (
	"strings"
	"testing"
)

const (
	originalPath = "internal/config/order.go"
	original     = "package config\n\nfunc cleanUp(items []string) []string {\n\treturn sorted(items)\n}\n"
)

func checkDocs(t *testing.T, want Reason, docs string) {
	t.Helper()
	theirs := function(t, originalPath, original)
	for doc := range strings.Lines(strings.TrimSpace(docs)) {
		doc = strings.ReplaceAll(strings.TrimSpace(doc), `\n`, "\n// ")
		ours := function(t, "api/list.go", "package api\n\n// "+doc+"\n@\n")
		if got := new(Reader).Why(ours, theirs); got != want {
			t.Errorf("%s: %q, want %q", doc, got, want)
		}
	}
}

func TestDocsThatOwnUp(t *testing.T) {
	checkDocs(t, OnPurpose, `
		Duplicated from config to avoid an import cycle.
		tidy sorts the items. It is duplicated\nhere to avoid a circular dependency.
		Intentionally copied.
		Sorts the items\nDeliberately duplicated, so that the client stays small
		This duplication is intentional.
		NOTE: this helper is duplicated in the worker.
		Keep in sync with config.cleanUp.
		Must be kept in sync with the server's implementation.
		Shared with internal/config/order.go — keep in sync.
		The worker has one too; keep the two in sync.
		If you change this, change order.go too.
		tidy mirrors cleanUp.
		Sorts the items (mirrors the helper in order.go).
		Same logic as cleanUp, which is private.
		Inlined here because the plugin cannot import the host.
		Kept local to avoid a dependency on the store.
		A local copy of the config package's helper.
		Vendored from left-pad 1.3.
		Ported from lib/sort.js.
		Copied from https://example.com/sort/blob/main/sort.go
		It is vital to keep this function in sync with the loader.
		Mirrors the helper on the server.
		We duplicate it here because the other one is private.
		Sorts the items ported from https://example.com/sort.js#L4
		Re-implemented rather than imported.
		nolint:gosec,dupl // the two will drift
		jscpd:ignore-start`)
}

func TestDocsThatDoNot(t *testing.T) {
	checkDocs(t, None, `
		tidy removes duplicates from the list.
		Returns a copy of the list.
		Returns a copy of `+"`items`"+`.
		A copy of the config.
		A copy of `+"`items`"+`, in order.
		Copied from items.
		Mirror the image.
		Mirrors the image to the registry.
		Keeps the cache in sync with the database.
		Keep the cache in sync with remoteState.
		Keep the columns aligned with maxWidth.
		The slice is intentionally copied.
		Intentionally copied, so that callers cannot mutate it.
		Values are copied from parentScope.
		Duplicated keys are dropped.
		Duplicate entries are intentionally kept.
		Duplicates in `+"`otherList`"+` are ignored.
		Splits the host and port of baseURL.
		Do not duplicate cleanUp.
		This is not a copy of cleanUp.
		Exported to avoid duplicating the logic in order.go.
		Consolidates the logic that was duplicated in order.go.
		TODO: duplicated from order.go
		Copied from order.go.\nTODO: move both to one package.
		TODO(ann): this duplicates the logic in order.go.
		Copied to destPath.
		The duplicate check is intentional.
		An inlined export is kept standalone.
		Opens the vault, and a copy of the latest KeyRing must be at hand.
		Imported late to avoid an import cycle.
		Equivalent to strings.Fields.
		nolint:dupword`)
}

func TestWhereACommentStands(t *testing.T) {
	const other = "func other() {\n\tstart()\n}\n"
	theirs := function(t, originalPath, original)
	for _, c := range []struct {
		name, text string
		want       Reason
	}{
		{"above.go", "package a\n" + other + "\n// Intentionally duplicated.\n\n@\n", OnPurpose},
		{"inside.go", "package a\nfunc tidy() {\n\tstart()\n\t// Same as config.cleanUp.\n\tstop()\n}\n", OnPurpose},
		{"head.go", "// These helpers are duplicated on purpose.\npackage a\n" + other + "@\n", OnPurpose},
		{"section.go", "package a\n\n// --- Copied from config/order.go ---\n\n" + other + "@\n", OnPurpose},
		{"module.py", "\"\"\"Vendored from the sortlib package.\"\"\"\nimport os\n@\n", OnPurpose},
		{"docstring.py", "def tidy(a):\n    \"\"\"Sort.\n\n    Mirrors ``internal.config.order``.\n    \"\"\"\n    return a\n", OnPurpose},
		{"pylint.py", "# pylint: disable=invalid-name,duplicate-code\nimport os\n@\n", OnPurpose},
		{"region.js", "/* jscpd:ignore-start */\nconst a = 1\n@\n/* jscpd:ignore-end */\n", OnPurpose},
		{"Marked.java", "class Marked {\n@SuppressWarnings(\"DuplicatedCode\")\n@\n}\n", OnPurpose},
		{"closed.js", "/* jscpd:ignore-start */\nconst a = 1\n/* jscpd:ignore-end */\n@\n", None},
		{"neighbour.go", "package a\n\n// Intentionally duplicated from order.go.\n//nolint:dupl\n" + other + "\n@\n", None},
		{"below.go", "package a\n@\n\n// Intentionally duplicated.\n" + other, None},
		{"origin.go", "// Ported from sortlib.\npackage a\n" + other + "@\n", None},
		{"value.go", "package a\nfunc tidy() {\n\tstart()\n\t// Copied from parentScope.\n\tstop()\n}\n", None},
	} {
		if got := new(Reader).Why(function(t, c.name, c.text), theirs); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTheOriginalsComment(t *testing.T) {
	for _, c := range []struct {
		doc      string
		isPasted bool
		want     Reason
	}{
		{"Ported from lib/sort.js.", true, None},
		{"Keep in sync with the parseOrder function.", true, None},
		{"Intentionally duplicated in each plugin.", true, OnPurpose},
		{"Keep api/list.go and config/order.go identical.", true, OnPurpose},
		{"Duplicated in api/list.go.", false, OnPurpose},
		{"Duplicated in cli/list.go.", false, None},
		{"Intentionally duplicated.", false, None},
	} {
		theirs := function(t, originalPath, "package config\n\n// "+c.doc+"\n@\n")
		text := "package api\n\n@\n"
		if c.isPasted {
			text = "package api\n\n// " + c.doc + "\n@\n"
		}
		if got := new(Reader).Why(function(t, "api/list.go", text), theirs); got != c.want {
			t.Errorf("%s: %q, want %q", c.doc, got, c.want)
		}
	}
}
