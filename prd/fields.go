package prd

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/prose"
)

// The spellings of each key, folded, with the preferred one first.
var (
	idKeys         = []string{"id", "taskid", "slug"}
	subjectKeys    = []string{"subject", "title", "text", "task", "name", "summary"}
	statusKeys     = []string{"status", "state"}
	doneKeys       = []string{"completed", "done", "passes"}
	blockedByKeys  = []string{"blockedby", "dependson", "dependencies", "deps", "depends", "needs", "after", "requires", "prerequisites", "waitsfor", "blockers"}
	blockingKeys   = []string{"blocking", "blocks"}
	replacedByKeys = []string{"supersededby", "replacedby"}
	replacesKeys   = []string{"supersedes", "replaces"}
	filesKeys      = []string{"files", "filesmodified", "file", "paths", "filescreated", "fileschanged", "filestomodify", "filestocreate", "affectedfiles", "writes", "touches", "modifies"}
	readsKeys      = []string{"reads", "filesread"}
	resourcesKeys  = []string{"resources", "resource"}
	acceptanceKeys = []string{"acceptance", "acceptancecriteria"}
	textKeys       = []string{"description", "details", "notes", "text"}
	listKeys       = []string{"items", "tasks", "todo", "todos", "pending", "inprogress", "completed", "done"}
	// asideKeys name further lists of open items, and groupKeys lists whose members each hold a list under memberKeys.
	asideKeys  = []string{"doing", "active", "next"}
	groupKeys  = []string{"phases", "waves", "epics", "milestones", "stages", "groups", "sections"}
	memberKeys = []string{"items", "tasks", "stories"}
)

var (
	trueWords    = []string{"true", "yes", "y", "1"}
	falseWords   = []string{"false", "no", "n", "0", "off"}
	nothingWords = []string{"", "none", "nothing", "n/a", "null"}
)

// record is an item's keys, folded once.
type record map[string]*doc.Node

func recordOf(n *doc.Node) record {
	r := make(record, len(n.Keys))
	for i, key := range n.Keys {
		r[doc.Fold(key.Text)] = n.Values[i]
	}
	return r
}

func (r record) text(keys ...string) string {
	for _, key := range keys {
		if text := r[key].String(); text != "" {
			return text
		}
	}
	return ""
}

// names gathers lists under any of the keys. A lone string is split at commas.
func (r record) names(keys []string) []string { return r.gather(keys, namesIn) }

// gather joins the lists under any of the keys. A scalar is split at its commas, and listed reads any other value.
func (r record) gather(keys []string, listed func(*doc.Node) []string) []string {
	var all []string
	for _, key := range keys {
		if n := r[key]; n != nil && n.Kind == doc.Scalar {
			all = append(all, doc.SplitCommas(n.Text)...)
		} else {
			all = append(all, listed(n)...)
		}
	}
	return slices.DeleteFunc(all, isNothing)
}

func namesIn(n *doc.Node) (names []string) {
	for _, element := range n.Elements() {
		if inner := element.Get("id", "path", "file", "name"); inner != nil {
			element = inner
		}
		names = append(names, element.Strings()...)
	}
	return names
}

func isNothing(text string) bool { return slices.Contains(nothingWords, doc.Fold(text)) }

// item reads the keys that every format shares.
func (r record) item() Item {
	it := Item{
		ID:        r.text(idKeys...),
		Subject:   r.text(subjectKeys...),
		BlockedBy: r.names(blockedByKeys),
		Files:     cleanPaths(r.paths(filesKeys)),
		Reads:     cleanPaths(r.paths(readsKeys)),
		Resources: r.names(resourcesKeys),
		Verify:    strings.Join(cmp.Or(r["verify"].Get("command", "cmd", "run"), r["verify"]).Strings(), "\n"),
		Category:  r.text("category"),
		Text:      r.text(textKeys...),
		Decisions: r["decisions"].Strings(),
		Formerly:  r["formerly"].Strings(),
		Wave:      r.text("wave"),
	}
	for _, key := range acceptanceKeys {
		it.Acceptance = append(it.Acceptance, r[key].Strings()...)
	}
	it.said = &said{blocking: r.names(blockingKeys), aliases: r.aliases(), replacedBy: r.names(replacedByKeys), replaces: r.names(replacesKeys)}
	r.readState(&it)
	if it.Subject == "" {
		it.Subject, _, _ = strings.Cut(it.Text, "\n")
	}
	if it.Text == it.Subject {
		it.Text = ""
	}
	it.Subject = oneLine(it.Subject)
	return it
}

// aliases are the item's other names: its earlier subjects, and the ids of its steps.
func (r record) aliases() []string {
	names := r["formerly"].Strings()
	for _, key := range append([]string{"subtasks", "steps"}, memberKeys...) {
		for _, step := range r[key].Elements() {
			names = append(names, step.Get(idKeys...).Strings()...)
		}
	}
	return names
}

// idFromText makes an id that depends on nothing but the item's own words.
func idFromText(text string) string {
	const kept = 4
	words := prose.LowerWords(text)
	if len(words) > 0 && len(words) <= kept {
		return strings.Join(words, "-")
	}
	sum := sha256.Sum256([]byte(strings.Join(words, " ")))
	return strings.Join(append(words[:min(len(words), kept-1)], fmt.Sprintf("%x", sum[:2])), "-")
}
