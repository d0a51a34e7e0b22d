package language

import (
	"path"
	"slices"
	"strings"
)

// Component is a format that holds JavaScript or TypeScript in blocks among markup.
// [Of] knows no such file, since most of it is no code, and its markup uses names that the code declares.
type Component struct {
	Extension string

	// Where the code lies.

	Markup Markup
	// Frontmatter is set when TypeScript between two --- opens the file. It is then the file's module,
	// and each <script>, at any depth, is one for the browser.
	Frontmatter bool
	// ModuleAttributes make a <script> the file's module, whose exports other files may import.
	ModuleAttributes Words
	// InstanceAttributes make it run once for each instance. Without ModuleAttributes, any other <script> is the module.
	InstanceAttributes Words

	// What the framework calls.

	// Definers take an object of options, as "export default" does.
	Definers Words
	// HelperOptions are the options that list the author's own functions.
	HelperOptions Words
	// SetupOption is the option whose body stands for a script of its own.
	SetupOption string
	// Macros take objects of defaults, validators and accessors.
	Macros Words
	// Hooks are the exported functions and objects, and the methods of an exported class, that only the framework uses.
	Hooks Words
	// ReactiveLabel leads a statement that runs again when its inputs change.
	ReactiveLabel string
}

// Markup says how code is written within a component's markup.
type Markup int

// The kinds of markup.
const (
	Mustaches Markup = iota // {{ code }} in text, all within one <template>
	Blocks                  // {code} in text and in strings, and {#if} up to {/if}
	Nested                  // {code}, which may hold markup again
)

// Components lists the formats that git gm reads.
var Components = []*Component{
	{
		Extension: ".vue", Markup: Mustaches, InstanceAttributes: "setup vapor",
		Definers:      "defineComponent defineNuxtComponent defineCustomElement defineOptions extend Component Options",
		HelperOptions: "methods computed filters", SetupOption: "setup",
		Macros: "defineProps withDefaults defineEmits defineModel definePageMeta computed",
		Hooks: `data render beforeCreate created beforeMount mounted beforeUpdate updated activated deactivated beforeUnmount unmounted
			beforeDestroy destroyed errorCaptured serverPrefetch beforeRouteEnter beforeRouteUpdate beforeRouteLeave asyncData fetch head`,
	},
	{Extension: ".svelte", Markup: Blocks, ModuleAttributes: "module context", Hooks: "load preload snapshot", ReactiveLabel: "$"},
	{Extension: ".astro", Markup: Nested, Frontmatter: true, Hooks: "getStaticPaths"},
}

// ComponentOf tells a component's format by its extension.
func ComponentOf(file string) (*Component, bool) {
	extension := path.Ext(file)
	i := slices.IndexFunc(Components, func(c *Component) bool { return strings.EqualFold(c.Extension, extension) })
	if i < 0 {
		return nil, false
	}
	return Components[i], true
}

// IsSource reports whether a file's extension is that of a language or of a component.
func IsSource(file string) bool {
	_, isCode := Of(file)
	_, isComponent := ComponentOf(file)
	return isCode || isComponent
}
