package managed

// place is a file or a folder that a tool writes.
type place struct {
	// name is the end of its path. When empty, any name will do.
	name string
	// records are the tool's files, by their way from the place, of which one must exist.
	// A place with none has a name that only the tool uses.
	records []string
}

var toolFolders = []place{
	{name: "node_modules"}, {name: "bower_components"}, {name: "jspm_packages"}, {name: "site-packages"}, {name: "__pypackages__"},
	{name: ".yarn/releases"}, {name: ".yarn/plugins"}, {name: ".yarn/sdks"}, {name: ".yarn/cache"}, {name: ".yarn/unplugged"},
	{name: ".venv"}, {name: ".next"}, {name: ".nuxt"}, {name: ".svelte-kit"},
	{name: "Carthage/Checkouts"}, {name: "Carthage/Build"}, {name: "Godeps/_workspace"},

	{name: "vendor", records: []string{"modules.txt", "vendor.json", "../Gopkg.lock", "../glide.lock"}},
	{name: "vendor", records: []string{"composer/installed.json", "composer/autoload_real.php", "autoload.php", "../composer.lock"}},
	{name: "vendor/bundle", records: []string{"../../Gemfile"}},
	{name: "vendor/cache", records: []string{"../../Gemfile"}},
	{name: "vendor/javascript", records: []string{"../../config/importmap.rb"}},
	{name: "_vendor", records: []string{"vendor.txt", "vendored.txt", "modules.txt"}},
	{name: "Pods", records: []string{"Manifest.lock", "../Podfile"}},
	{name: "target/generated-sources", records: []string{"../../pom.xml"}},
	// Cargo, Bower, Python and Composer sign each folder that they fill, whatever it is called.
	{records: []string{".cargo-checksum.json", ".bower.json", "pyvenv.cfg", "composer/installed.json"}},
}

var toolFiles = []place{
	{name: ".pnp.cjs"}, {name: ".pnp.js"}, {name: ".pnp.loader.mjs"},
	{name: "gradlew", records: []string{"../gradle/wrapper/gradle-wrapper.properties"}},
	{name: "mvnw", records: []string{"../.mvn/wrapper/maven-wrapper.properties"}},
	{name: "ltmain.sh", records: []string{"../configure.ac", "../../configure.ac"}},
}
