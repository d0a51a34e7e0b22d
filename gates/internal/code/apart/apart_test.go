package apart

import (
	"strings"
	"testing"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// bodies holds one function for each extension. A test's text has @ where it goes.
var bodies = map[string]string{
	"go":   "func tidy(items []string) []string {\n\treturn sorted(items)\n}\n",
	"py":   "def tidy(items):\n    return sorted(items)\n",
	"js":   "function tidy(items) {\n  return sorted(items)\n}\n",
	"rs":   "fn tidy(items: Items) -> Items {\n    sorted(items)\n}\n",
	"rb":   "def tidy(items)\n  items.sort\nend\n",
	"sh":   "tidy() {\n  sort \"$1\"\n}\n",
	"java": "List tidy(List items) {\n  return sorted(items);\n}\n",
	"php":  "function tidy($items) {\n  return sorted($items);\n}\n",
}

var sameBody = map[string]string{"ts": "js", "mjs": "js", "cjs": "js", "cs": "java"}

// function parses a file and picks its function tidy or cleanUp.
func function(t testing.TB, name, text string) shape.Function {
	t.Helper()
	extension := name[strings.LastIndex(name, ".")+1:]
	text = strings.Replace(text, "@\n", bodies[extension]+bodies[sameBody[extension]], 1)
	file := source.Parse(name, []byte(text))
	for i, fn := range file.Functions {
		if fn.Name == "tidy" || fn.Name == "cleanUp" {
			return shape.Function{Path: name, File: file, Function: &file.Functions[i]}
		}
	}
	t.Fatalf("%s has no such function:\n%s", name, text)
	return shape.Function{}
}

type fileCase struct{ name, text string }

// checkFiles sets each file against a library's, on either side.
func checkFiles(t *testing.T, asOurs, asTheirs Reason, cases []fileCase) {
	t.Helper()
	library := function(t, "packages/shop/text/order.py", "@\n")
	for _, c := range cases {
		fn := function(t, c.name, c.text)
		if got := new(Reader).Why(fn, library); got != asOurs {
			t.Errorf("%s as the copy: %q, want %q", c.name, got, asOurs)
		}
		if got := new(Reader).Why(library, fn); got != asTheirs {
			t.Errorf("%s as the original: %q, want %q", c.name, got, asTheirs)
		}
	}
}

func TestMigrations(t *testing.T) {
	checkFiles(t, Migration, TwinInMigration, []fileCase{
		{"db/versions/add_carts.py", "revision = 'a'\ndown_revision = None\n@\ndef upgrade(): pass\ndef downgrade(): pass\n"},
		{"db/history/ae1027a6acf0_carts.py", "@\ndef upgrade(): pass\n"},
		{"shop/steps/initial.py", "@\nclass Migration(migrations.Migration):\n    operations = []\n"},
		{"app/shop/migrations/0007_carts.py", "@\n"},
		{"shop/migrations/rekey_carts.py", "@\ndef migrate(db): pass\n"},
		{"db/data/carts.rb", "class Carts < ActiveRecord::Migration[7.1]\n@\nend\n"},
		{"db/migrate/20240101120000_carts.rb", "@\n"},
		{"src/db/V2__Carts.java", "class V2__Carts extends BaseJavaMigration {\n@\n}\n"},
		{"Data/Carts.cs", "class Carts : Migration {\nprotected override void Up(MigrationBuilder b) { }\n@\n}\n"},
		{"database/carts.php", "<?php\nreturn new class extends Migration {\n};\n@\n"},
		{"db/carts.js", "exports.up = (knex) => knex.schema.createTable('c')\nexports.down = (knex) => {}\n@\n"},
		{"db/20240101-carts.js", "@\nmodule.exports = { async up(queryInterface) { await queryInterface.addColumn() } }\n"},
		{"src/db/Carts.ts", "@\nexport class Carts implements MigrationInterface {}\n"},
		{"store/carts.go", "package store\nfunc init() { goose.AddMigrationContext(up, down) }\n@\n"},
		{"store/src/carts.rs", "impl MigrationTrait for Migration {}\n@\n"},
		{"src/store/3-carts.ts", "@\nexport function up() {}\nexport function down() {}\n"},
		{"shop/upgrades/v3.py", "@\n"},
		{"shop/schema_changes/0003_carts.py", "@\n"},
		{"store/schema/delta/58/06unique.py", "@\n"},
		{"store/migrations/v1_22/carts.go", "package v1_22\n@\n"},
		{"schema/0007_titles.go", "package schema\n@\nfunc Up0007() {}\n"},
		{"dbchanges/20240101_titles.go", "package dbchanges\n@\nfunc upTitles() {}\nfunc downTitles() {}\n"},
		{"store/migrations/titles.go", "package migrations\n@\nfunc MigrateTitles() {}\n"},
		{"store/migrate_0012_carts.go", "package store\n@\n"},
	})
}

func TestWhatOnlyLooksLikeAMigration(t *testing.T) {
	checkFiles(t, None, None, []fileCase{
		{"store/migrations/runner.py", "@\ndef migrate(db): pass\ndef up(): pass\ndef down(): pass\n"},
		{"store/migrations/sqlite3.go", "package migrations\n@\n"},
		{"store/migrations/list.go", "package migrations\n@\n"},
		{"migrate/v4/run.go", "package migrate\n@\n"},
		{"alembic/env.py", "from alembic import context\n@\n"},
		{"orm/script.py", "@\ndef load(step):\n    down_revision = step.parent\n"},
		{"store/migrations/list.go", "package migrations\n@\nfunc MigrateAll() {}\n"},
		{"forum/v2.go", "package forum\n@\nfunc upVote() {}\nfunc downVote() {}\n"},
		{"jobs/0007_load.go", "package jobs\n@\nfunc upload() {}\n"},
		{"hash/sha256.go", "package hash\n@\n"},
		{"api/v2/client.ts", "@\nexport function up() {}\nexport function down() {}\n"},
		{"auth/oauth2.py", "@\ndef upgrade(): pass\n"},
		{"pages/404.ts", "export @\n"},
		{"protocol/versions/2025_06_18.py", "@\n"},
		{"puzzles/2023/day01.py", "@\n"},
	})
}

const guard = "if __name__ == '__main__':\n    tidy([])\n"

func TestStandaloneScripts(t *testing.T) {
	checkFiles(t, Script, TwinInScript, []fileCase{
		{"scripts/report.py", "import json, requests\n@\n" + guard},
		{"report.py", "#!/usr/bin/env python3\n@\n"},
		{"shop/report.py", "# /// script\n# dependencies = []\n# ///\n@\n"},
		{"shop/make-report.py", "@\n" + guard},
		{".github/scripts/label.py", "@\n" + guard},
		{"src/shop/skills/pdf/scripts/fill.py", "#!/usr/bin/env python3\n@\n"},
		{"setup.py", "from setuptools import setup\n@\n"},
		{"templates/hooks/stop.mjs", "#!/usr/bin/env node\nimport fs from 'node:fs'\n@\n"},
		{"scripts/release.cjs", "const { version } = require('../package.json')\n@\ntidy()\n"},
		{"web/static/login.js", "@\n"},
		{"src/sw.js", "self.addEventListener('fetch', tidy)\n@\n"},
		{"table/gen.go", "//go:build ignore\n\npackage main\nimport \"golang.org/x/text/width\"\n@\n"},
		{"crates/shop/build.rs", "fn main() {}\n@\n"},
		{"install.sh", "#!/bin/sh\n. /etc/os-release\n@\ntidy list\n"},
		{"ci/sort.sh", "@\nsorted=\"$(tidy list)\"\n"},
	})
}

func TestProgramsThatCanShare(t *testing.T) {
	checkFiles(t, None, None, []fileCase{
		{"scripts/report.py", "from shop.cart import total\n@\n" + guard},
		{"scripts/near.py", "from _common import root\n@\n" + guard},
		{"scripts/far.py", "import sys\nsys.path.insert(0, '..')\n@\n" + guard},
		{"scripts/tables.py", "@\n"},
		{"shop/prices.py", "#!/usr/bin/env python3\n@\n" + guard},
		{"src/shop/tools/search.py", "@\n" + guard},
		{"prices.py", "@\n" + guard},
		{"cli.py", "#!/usr/bin/env python3\n@\n" + guard},
		{"src/setup.py", "@\n"},
		{"bin/shop.js", "#!/usr/bin/env node\n@\n"},
		{"scripts/build.mjs", "#!/usr/bin/env node\nimport { root } from './paths.mjs'\n@\n"},
		{"scripts/seed.ts", "import { db } from '@acme/shop'\n@\n"},
		{"scripts/paths.mjs", "export @\n"},
		{"src/hooks/useCart.ts", "export @\n"},
		{"table/gen.go", "//go:build ignore\n\npackage main\nimport \"example.com/shop/internal/text\"\n@\n"},
		{"tools/report/main.go", "package main\n@\n"},
		{"src/build.rs", "@\n"},
		{"ci/deploy.sh", "#!/bin/sh\n. \"$(dirname \"$0\")/lib.sh\"\n@\ntidy list\n"},
		{"ci/sorting.sh", "#!/bin/sh\n@\n"},
	})
}

func TestOneFileCanAlwaysShare(t *testing.T) {
	for _, name := range []string{"scripts/report.py", "shop/migrations/0007_carts.py"} {
		fn := function(t, name, "@\n"+guard)
		if got := new(Reader).Why(fn, fn); got != None {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAScriptThatIsImportedIsALibrary(t *testing.T) {
	script := function(t, "scripts/report.py", "@\n"+guard)
	user := function(t, "scripts/weekly.py", "import report\n@\n"+guard)
	if got := new(Reader).Why(user, script); got != None {
		t.Errorf("%q", got)
	}
}

func TestEachReasonHasAClause(t *testing.T) {
	for reason := None; reason <= OnPurpose; reason++ {
		if (reason.String() == "") != (reason == None) {
			t.Errorf("reason %d reads %q", reason, reason)
		}
	}
}
