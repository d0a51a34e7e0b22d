package planpath

import (
	"strings"
	"testing"

	"gitgm/prd/internal/glob"
)

// Each want is the changed paths, and after "<" those that are read.
var texts = []struct{ text, want string }{
	// What a path looks like.
	{"Add the model in src/models/user.py.", "src/models/user.py"},
	{"Fix `README.md`, Makefile and .env.example", "**/README.md **/Makefile **/.env.example"},
	{"Add **src/a.ts**, *src/b.ts* and _src/c.ts_", "src/a.ts src/b.ts src/c.ts"},
	{"Add the page (app/(auth)/[id]/page.tsx)", "app/(auth)/[id]/page.tsx"},
	{"Add app/[[...slug]]/page.tsx and src/routes/+page.svelte", "app/[[...slug]]/page.tsx src/routes/+page.svelte"},
	{"Add src/{a, b}.go and list.{c,h}", "src/a.go src/b.go **/list.c **/list.h"},
	{"Add db/<date>_users.sql and out/{name}.json", "db/*_users.sql out/*.json"},
	{"Add src/main/.../User.java and .../Role.java", "src/main/**/User.java **/Role.java"},
	{`Add src\win\a.cs, pkg/\_\_init\_\_.py and ui/**tests**/a.ts`, "src/win/a.cs pkg/__init__.py ui/__tests__/a.ts"},
	{"Fix ./src/a.go:12-20, src/b.go#L3 and tests/c.py::test_it", "src/a.go src/b.go tests/c.py"},
	{"Add the view in views/show.json.jbuilder and src/shader.metal", "views/show.json.jbuilder src/shader.metal"},
	{"Move the helpers into src/auth and docs/", "src/auth/ docs/"},
	{"Update package.json/tsconfig.json", "**/package.json **/tsconfig.json"},
	{"Update [the guide](docs/guide.md) and [a.go](src/a.go)", "docs/guide.md src/a.go"},
	{"建立登入頁於src/login.tsx、`docs/設計.md`（含 API/服務）", "src/login.tsx docs/設計.md"},
	{"src/a.tsを作成。src/b.ts を参照", "src/a.ts < src/b.ts"},
	{"Add /Users/me/dev/shop/apps/web/a.ts and /home/me/shop/README.md", "apps/web/a.ts **/README.md"},
	{`Add C:\Users\me\shop\src\a.cs and /src/b.cs`, "src/a.cs src/b.cs"},
	// What only looks like one.
	{"See https://example.com/a/b.html and example.com/c.js, or mail me@example.sh", ""},
	{"Add GET /api/users/{id}, /openapi.json, /docs/ and users/:id/photos/", ""},
	{"Install golang.org/x/time, gopkg.in/yaml.v3 and @scope/pkg/style.css", ""},
	{"Run lint/test/build and/or deploy, e.g. with v1.2/v2.0", ""},
	{"Reply with res.json and req.body/req.query on Node.js or React/Next.js", ""},
	{"Write to /etc/hosts.conf, ~/.config/app.toml and $HOME/a.txt", ""},
	{"Name them .test.ts, and add src/{a.go", "src/ **/a.go"},
	// What the task does with it.
	{"Add the route in src/a.ts per contracts/a.md and docs/b.md", "src/a.ts < contracts/a.md docs/b.md"},
	{"Add src/a.ts following the pattern in src/b.ts", "src/a.ts < src/b.ts"},
	{"Add retry patterns in src/a.ts", "src/a.ts"},
	{"Add src/a.ts based on the existing src/b.ts (see src/c.ts)", "src/a.ts < src/b.ts src/c.ts"},
	{"Filter based on role using Zod in src/a.ts", "src/a.ts"},
	{"Write tests for src/a.ts in tests/a.ts", "tests/a.ts < src/a.ts"},
	{"Build src/a.ts from src/b.ts", "src/a.ts < src/b.ts"},
	{"Move the parser from src/b.ts to src/a.ts", "src/b.ts src/a.ts"},
	{"Add src/a.ts, then `pytest -q tests/a.py` and `git mv a/b.go a/c.go`", "src/a.ts a/b.go a/c.go < tests/a.py"},
	{"Verify the limits in src/a.ts", "< src/a.ts"},
	{"Run tests/a.ts to see that the fix holds", "< tests/a.ts"},
	{"Add /api/users/[id]/route.ts", "**/api/users/[id]/route.ts"},
	{"Write a Dockerfile in docker/web.Dockerfile", "docker/web.Dockerfile"},
	{"Configure the backend tsconfig.json", "backend/**/tsconfig.json < **/tsconfig.json"},
	{"Set up web/: create a.json (as usual), b.json. Update d.json", "web/ web/**/a.json web/**/b.json **/d.json < **/a.json **/b.json"},
	{"Validate the email in src/a.ts, and check docs/b.md", "src/a.ts < docs/b.md"},
	{"Review and fix src/a.ts", "src/a.ts"},
	{"Add User (data-model.md) in src/a.ts", "src/a.ts < **/data-model.md"},
	{"Document it in README.md and quickstart.md", "**/README.md **/quickstart.md"},
	{"Add src/a.ts\n- Then scripts/lint.py passes\n- Register it in src/b.ts", "src/a.ts src/b.ts < scripts/lint.py"},
	{"Add it\n**Files**: `src/a.ts` (new), bin/b.xyz\nIt is shown by the form in src/c.ts", "src/a.ts bin/b.xyz < src/c.ts"},
	{"Add it\n**Files to modify:**\n- src/a.ts\n- src/b.ts\n\n```sh\ncat src/c.ts\n```", "src/a.ts src/b.ts < src/c.ts"},
	{"Add src/api/index.ts. Export it from api/index.ts, so that index.ts has it", "src/api/index.ts"},
	{"Update package.json and web/package.json", "**/package.json web/package.json"},
}

func TestInText(t *testing.T) {
	for _, c := range texts {
		changes, reads := InText(c.text)
		got := strings.Trim(strings.Join(changes, " ")+" < "+strings.Join(reads, " "), " ")
		if got = strings.TrimSpace(strings.TrimSuffix(got, "<")); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

// No text may give a path that the plan would then report as a fault.
func FuzzInText(f *testing.F) {
	for _, c := range texts {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, pattern := range Mentioned(text) {
			if _, err := glob.Compile(pattern); err != nil || IsOutside(pattern) {
				t.Errorf("%q gives %q: %v", text, pattern, err)
			}
		}
	})
}
