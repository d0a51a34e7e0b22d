package source

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func namesIn(name, content string) []string {
	var names []string
	for _, f := range Parse(name, []byte(content)).Functions {
		names = append(names, f.Name)
	}
	return names
}

func TestHalfWrittenMarkupHidesNoScript(t *testing.T) {
	const script = "\n<script lang=\"ts\">\nfunction one() { return { a: {}} }\n</script>\n"
	for _, markup := range []string{"<div>", "<div", `<div class="a`, "<div a={b", "{{ a", "{#if a}", "<!-- a", "<style>", "{a.map(b => <li>"} {
		for name, content := range map[string]string{
			"a.vue": "<template>\n" + markup + "\n</template>", "open.vue": "<template>\n" + markup, "a.svelte": markup, "a.astro": markup,
		} {
			if got := namesIn(name, content+script); !slices.Equal(got, []string{"one"}) {
				t.Errorf("%s, after %q: got %v", name, markup, got)
			}
		}
	}
}

func TestHalfWrittenScriptSpoilsNoOther(t *testing.T) {
	for name, content := range map[string]string{
		"a.vue":    "<script>\nfunction one() {\n  call(`\n</script>\n<script setup>\n  function two() { return `a` }\n</script>",
		"a.svelte": "<script>\nfunction one() {}\nfunction two() {\n<p>function three() {}</p>",
		"a.astro":  "---\nfunction one() {}\n/* open\n---\n<script>function two() {}",
	} {
		if got := namesIn(name, content); !slices.Equal(got, []string{"one", "two"}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestScriptAttributes(t *testing.T) {
	for attributes, isRead := range map[string]bool{
		"": true, "lang=tsx": true, "lang = 'jsx'": true, `type="text/babel"`: true, `type="module"`: true, "\n\tsetup\n": true,
		`lang="coffee"`: false, `type="application/ld+json"`: false, `type="text/x-template"`: false, `src="./a.js" /`: false,
	} {
		got := namesIn("a.vue", "<script "+attributes+">const one = () => <p>It's</p>; const two = () => 2</script >")
		if isRead && len(got) != 2 || !isRead && len(got) != 0 {
			t.Errorf("%q: got %v", attributes, got)
		}
	}
}

func TestHostileMarkupIsReadQuickly(t *testing.T) {
	for _, piece := range []string{"{", "{{", "<!--", "<a>", "</a>", "<a b={", `<a b="{`, "{<a>", "<style>", "<script>", "<script></script>", "{`${"} {
		for _, name := range []string{"a.vue", "a.svelte", "a.astro"} {
			start := time.Now()
			checkBounds(t, name, "<template>"+strings.Repeat(piece, 20_000)+"<script>")
			if took := time.Since(start); took > 5*time.Second {
				t.Errorf("%s of %q took %v", name, piece, took)
			}
		}
	}
}

func TestStateOfAnInstance(t *testing.T) {
	const script = `
		const UNITS = ["B", "KB"]
		const open = ref(false)
		const { user } = defineProps<Props>()
		let count = 0
		const pure = (open) => UNITS[open].count
		const callsPure = () => pure(1)
		const usesRef = () => open.value
		const usesProp = () => user.name
		function usesVariable() { count++ }
	`
	for name, content := range map[string]string{
		"setup.vue":   "<script setup lang=ts>" + script + "</script>",
		"options.vue": "<script lang=ts>export default { setup() {" + script + "} }</script>",
		"a.svelte":    "<script lang=ts>" + script + "</script>",
	} {
		var got []string
		for _, f := range Parse(name, []byte(content)).Functions {
			if f.UsesState {
				got = append(got, f.Name)
			}
		}
		if !slices.Equal(got, []string{"usesRef", "usesProp", "usesVariable"}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
