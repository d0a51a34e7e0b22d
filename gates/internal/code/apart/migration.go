package apart

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// migrationMarks are the runs of tokens by which a tool's migration declares itself, wherever it lies.
var migrationMarks = []string{
	"class Migration ( migrations . Migration",           // Django
	"< ActiveRecord :: Migration [",                      // Rails
	"Sequel . migration do",                              // Sequel
	"extends BaseJavaMigration", ": BaseJavaMigration (", // Flyway
	"implements CustomTaskChange", "implements CustomSqlChange", // Liquibase
	"void Up ( MigrationBuilder",                              // EF Core
	"implements MigrationInterface",                           // TypeORM
	"impl MigrationTrait for",                                 // SeaORM
	"new class extends Migration",                             // Laravel
	"goose . AddMigration (", "goose . AddMigrationContext (", // goose
	"goose . AddMigrationNoTx (", "goose . AddMigrationNoTxContext (",
}

// stepMarks declare a migration in a file that also has a step. Alone, they may belong to a base class or a runner.
var stepMarks = []string{
	"down_revision =", "down_revision :", // Alembic
	"extends Migration", "extends AbstractMigration", ": Migration {", "< ActiveRecord :: Migration", // Laravel, Doctrine, Phinx, MikroORM
	"queryInterface .", "knex . schema", "pgm .", // Sequelize, Knex, node-pg-migrate
}

const (
	// forwardSteps and backwardSteps name what a tool calls in a migration.
	forwardSteps  list = "up upgrade forward forwards change safeup run_create run_upgrade"
	backwardSteps list = "down downgrade backward backwards rollback safedown"
	// migrationWords, in a folder's name, say that its numbered files are migrations.
	migrationWords list = "migration migrations migrate alembic upgrades changesets changelogs evolutions"
	// likelyWords say so of files with a serial number, such as 0007, but not of those named like v2.
	likelyWords list = "revisions upgrade updates patches delta deltas changes backfills seeds seeders fixups"
	// runnerWords name the files that find, order and apply migrations.
	runnerWords list = `run runner migrate migrator migration migrations manager engine executor loader registry apply
		base index init mod main cli command env util utils helper helpers service store driver`
	// serialPrefixes stand before the number in a migration's name.
	serialPrefixes list = "v m r u version migration migrate upgrade rev step patch"
)

// numbering is how clearly a name puts its file in a series.
type numbering int

const (
	unnumbered numbering = iota
	numbered             // v2, 3_users
	serial               // 0007_users, V2__users, ae1027a6acf_users
	dated                // 20240101120000_users
)

// isMigration reports whether a file is one step in the history of a schema or of data. The code that runs such steps is not.
func isMigration(name string, file *source.File) bool {
	if spells(file, migrationMarks...) {
		return true
	}
	fileNumber := numberingOf(paths.Stem(name))
	goesForward := declares(file, forwardSteps) || declaresOwnStep(name, file, forwardVerbs)
	goesBack := declares(file, backwardSteps) || declaresOwnStep(name, file, backwardVerbs)
	if goesForward && spells(file, stepMarks...) && (goesBack || fileNumber != unnumbered) {
		return true
	}
	// Some tools give each migration a numbered folder.
	number := max(fileNumber, numberingOf(path.Base(path.Dir(name))))
	switch {
	case number == unnumbered:
		return isNamedStep(name, file)
	case hasAny(migrationWords, words.Split(paths.Stem(name))):
		return number >= serial || goesForward || isInSeries(name)
	case isInSeries(name):
		return true
	case number == numbered:
		return goesForward && goesBack && fileNumber == numbered
	}
	isFileNumbered := fileNumber >= serial
	return goesForward || isFileNumbered && hasAny(likelyWords, words.Split(path.Dir(name)))
}

// isNamedStep knows a migration that has a name and no number, from the runner that may lie beside it.
func isNamedStep(name string, file *source.File) bool {
	isInFolder := strings.EqualFold(path.Base(path.Dir(name)), "migrations")
	isRunner := hasAny(runnerWords, words.Split(paths.Stem(name)))
	hasStep := declares(file, forwardSteps) || declares(file, "migrate") || declaresOwnStep(name, file, forwardVerbs)
	return isInFolder && !isRunner && hasStep
}

// isInSeries reports whether a numbered file or folder lies below a folder of migrations. In migrate/v4/run.go, v4 is a package's version.
func isInSeries(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	at := slices.IndexFunc(folders, func(folder string) bool { return hasAny(migrationWords, words.Split(folder)) })
	if at < 0 {
		return false
	}
	if numberingOf(paths.Stem(name)) != unnumbered {
		return true
	}
	isTool := strings.EqualFold(folders[at], "migrate")
	return slices.ContainsFunc(folders[at+1:], func(folder string) bool {
		number := numberingOf(folder)
		return number >= serial || number == numbered && !isTool
	})
}

// declares reports whether a file defines or exports one of some steps.
func declares(file *source.File, steps list) bool {
	if slices.ContainsFunc(file.Functions, func(fn source.Function) bool { return steps.Has(strings.ToLower(fn.Name)) }) {
		return true
	}
	return slices.ContainsFunc(placesOf(file, "exports ."), func(i int) bool { return steps.Has(source.TextAt(file.Tokens, i+2)) })
}

// numberingOf reads the start of a name. The digits of sha256 and oauth2 number nothing.
func numberingOf(stem string) numbering {
	stem = strings.TrimLeft(strings.ToLower(stem), "_")
	first, _, _ := strings.Cut(stem, "_")
	if isRevision(first) {
		return serial
	}
	at := strings.IndexAny(stem, digits)
	if at < 0 || at > 0 && !serialPrefixes.Has(strings.TrimRight(stem[:at], "_-")) {
		return unnumbered
	}
	rest := strings.TrimLeft(stem[at:], digits)
	length := len(stem) - at - len(rest)
	switch {
	case length >= len("20240101"):
		return dated
	case stem[at] == '0' && length > 1, length >= len("1000"), strings.Contains(rest, "__"):
		return serial
	}
	return numbered
}

const digits = "0123456789"

// isRevision knows Alembic's ids, which are hexadecimal.
func isRevision(word string) bool {
	const shortest = 6
	isHex := strings.Trim(word, digits+"abcdef") == ""
	return isHex && len(word) >= shortest && strings.ContainsAny(word, digits) && strings.ContainsAny(word, "abcdef")
}
