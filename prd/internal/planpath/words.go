package planpath

import "strings"

// What paths look like.
var (
	// extensions let a bare name, with no folder, count as a path.
	extensions = strings.Fields(`adoc astro bash bat bicep c cc cfg cjs clj cmake conf cpp cs cshtml csproj css csv cts cu dart Dockerfile ejs erb erl ex exs feature
		fs fsproj gd gemspec glsl go gql gradle graphql groovy gs h hbs hcl heex hpp hs htm html ini ipynb j2 java jinja jl js json json5 jsonc jsonl jsx
		kt kts less liquid lock lua md mdc mdx mjs mk mod mts nix php plist png prisma properties proto ps1 psm1 py pyi rake razor rb resx rs rst
		sass scala scss sh sln sol sql svelte svg swift tex tf tfvars tmpl toml tpl ts tscn tsv tsx twig txt vb vue wgsl xaml xml yaml yml zig zsh`)
	namedFiles = strings.Fields(`Makefile Dockerfile Containerfile Gemfile Rakefile Justfile justfile Procfile Podfile Pipfile Jenkinsfile Caddyfile Vagrantfile
		CODEOWNERS go.sum go.work`)
	// products only look like files when ".js" follows, and receivers when ".json" does.
	products = strings.Fields(`node next vue nuxt react express three d3 chart nest angular ember backbone alpine solid p5 pixi moment day auth nextauth
		highlight pdf video hls fabric anime leaflet tone discord ethers web3 transformers tensorflow marked mermaid cytoscape fuse decimal passport matter xterm`)
	receivers = strings.Fields(`res resp req response request reply r c ctx express nextresponse bodyparser self this`)
	// servedExtensions may as well end a route, and systemFolders start no path of a project.
	servedExtensions = strings.Fields(`css csv htm html js json md php png svg txt xml yaml yml`)
	systemFolders    = strings.Fields(`bin dev etc opt proc run srv tmp usr var`)
	// sourceFolders are those that projects usually have at their root.
	sourceFolders = strings.Fields(`src source lib libs app apps packages pkg cmd internal crates backend frontend server client web mobile ios android
		test tests e2e spec specs docs doc scripts tools config configs shared infra components services public prisma supabase migrations .github`)
)

// machineFolders start an absolute path on a developer's machine. Each gives how many names are surely outside the project.
var machineFolders = map[string]int{"Users": 3, "home": 3, "mnt": 3, "Volumes": 3, "root": 2, "workspaces": 2, "workspace": 1}

// What a sentence says of a path.
var (
	changingVerbs = strings.Fields(`add adds append adjust bump change create creates delete document drop edit export extend extract fill fix generate implement migrate
		modify move new patch record refactor register remove rename replace rewrite save split strip update updates wire write
		mkdir touch rm mv cp`)
	// readingVerbs open a sentence that changes nothing, unless one of the changingVerbs opens a further clause.
	readingVerbs = strings.Fields(`audit confirm execute inspect read review run rerun re-run see study verify
		verification command commands reference references acceptance expected dependencies depends`)
	// joiningWords start a further clause: "Review and fix".
	joiningWords = strings.Fields(`and then or to , & + / - — – : (`)
	// takingVerbs make "from" name a file that changes.
	takingVerbs = strings.Fields(`remove delete drop strip move extract migrate rename split export re-export exports`)
	// citingWords stand right before a path that is only read.
	citingWords = strings.Fields(`per see cf ref refs reference references referencing following follow follows matching matches match mirroring mirror mirrors like unlike
		against using uses use via reuse reusing reuses read reads reading load loads loading import imports importing call calls calling from by
		cover covers covering consume consumes consuming beside alongside than run runs running check validate
		pytest python node bash sh rspec vitest jest`)
	// citingPairs do so too, before "in", "to", "on", "with" or "for": "as described in", "based on", "tests for".
	citingPairs = map[string][]string{
		"in":   strings.Fields(`as defined described documented specified listed outlined shown found used done declared given stated detailed like`),
		"to":   strings.Fields(`according similar refer conform conforms conforming next compared analogous identical equivalent`),
		"on":   strings.Fields(`based modeled modelled depends relies`),
		"with": strings.Fields(`consistent aligned compare line accordance parity`),
		"for":  strings.Fields(`test tests coverage`),
	}
	// modelWords name something to copy, if one of the copyingWords came before: "following the pattern in".
	modelWords   = strings.Fields(`pattern patterns convention conventions example examples style approach structure`)
	copyingWords = strings.Fields(`follow follows following mirror mirrors mirroring match matches matching same see per like reuse reusing existing`)
	// placeWords announce a path.
	placeWords = strings.Fields(`in at under into to inside directory folder file path`)
	// slightWords may stand between any of those and the path, or between the paths of a list.
	slightWords = strings.Fields(`the a an existing current its our both also and or file files e.g i.e & + / , 、 ， ・ · : ： - [ ] " ' * ** 與 与 和 及 と や`)
	// pathLabels open a line that lists a task's files.
	pathLabels = strings.Fields(`file files path paths location target output 文件 檔案 路径 路徑 ファイル 対象 파일`)
	// designFiles are what tasks are written from. A task far more often cites one than changes it.
	designFiles = strings.Fields(`spec.md plan.md research.md data-model.md quickstart.md constitution.md tasks.md design.md requirements.md proposal.md`)
)

// The same for Chinese, Japanese and Korean, whose words are found inside a longer token.
var (
	unspacedChanging = strings.Fields(`建立 创建 新增 添加 更新 修改 修正 修复 实现 實作 補 补 記錄 记录 删除 刪除 移除 作成 追加 実装 削除 추가 수정 작성 구현`)
	unspacedReading  = strings.Fields(`确认 確認 检查 檢查 验证 驗證 运行 执行 執行 阅读`)
	// unspacedCiting stand before the path, and unspacedCited after it.
	unspacedCiting = strings.Fields(`参考 參考 参照 參照 依 依据 依據 依照 根据 根據 按 按照 见 見 基于 基於 对照 對照 使用 引用 读取 讀取 符合 對齊 对齐`)
	unspacedCited  = strings.Fields(`を参照 を参考 参照 に従 に基づ を読 に準拠 참조 참고 기준`)
	unspacedPlace  = strings.Fields(`於 于 在 路径为`)
)
