package ledger_test

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"gitgm/gates/internal/rules/scan"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/landed"
)

// bodies holds a value of each type of event. The test fills the fields that are left empty.
var bodies = []ledger.Body{
	ledger.Claim{}, ledger.Release{Cause: ledger.Lost}, ledger.Finish{CommitTime: time.Unix(1, 0).UTC(), Work: fingerprint}, ledger.Replan{}, ledger.Seen{}, ledger.Waiver{},
	ledger.Justification{}, ledger.Checkpoint{}, ledger.Summary{}, ledger.Verification{Command: "git"},
	ledger.PhaseChange{Phase: ledger.PhaseEmit}, ledger.Unknown{}, ledger.Witness{Command: "git"}, ledger.Memory{}, ledger.Forget{},
	ledger.Stop{Outcome: "unfinished"}, scan.Event{},
	ledger.Handover{}, ledger.Decision{},
}

var fingerprint = &landed.Fingerprint{
	Began: time.Unix(1, 0).UTC(), Subjects: []landed.Mark{1},
	Parts: []landed.Part{{Path: "a", Commit: 1, Grain: "pair", Added: landed.Sample{Of: 1, Marks: []landed.Mark{1}}}},
}

func fill(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Struct:
		for i := range value.NumField() {
			fill(value.Field(i))
		}
	case !value.IsZero():
	case kind == reflect.String:
		value.SetString(strings.Repeat("a", 40))
	case kind == reflect.Bool:
		value.SetBool(true)
	case kind == reflect.Int:
		value.SetInt(1)
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0))
	}
}

func TestSchemaFitsWrittenEvents(t *testing.T) {
	const file = "../../schemas/event.schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema := compiler.MustCompile(file)
	var filled []ledger.Body
	for _, body := range bodies {
		value := reflect.New(reflect.TypeOf(body)).Elem()
		value.Set(reflect.ValueOf(body))
		fill(value)
		filled = append(filled, value.Interface().(ledger.Body))
	}
	var lines []ledger.Line
	use(t, gittest.New(t), func(l *ledger.Ledger) (err error) {
		_, err = l.Append(&gitops.Lane{Name: "x", ID: "c-x", Commits: make([]gitops.Commit, 1)}, filled...)
		if err == nil {
			lines, err = l.Lines()
		}
		for i, line := range lines {
			lines[i] = l.WithCommand(line)
		}
		return err
	})
	if len(lines) != len(schema.AllOf) {
		t.Errorf("the schema has %d types, and %d were written", len(schema.AllOf), len(lines))
	}
	for _, line := range lines {
		event, _ := jsonschema.UnmarshalJSON(bytes.NewReader(line.JSON))
		if err := schema.Validate(event); err != nil {
			t.Errorf("%s: %v", line.JSON, err)
		}
		written := slices.DeleteFunc(slices.Sorted(maps.Keys(event.(map[string]any))), func(key string) bool { return schema.Properties[key] != nil })
		if listed := slices.Sorted(maps.Keys(compiler.MustCompile(file + "#/$defs/" + line.Type).Properties)); !slices.Equal(written, listed) {
			t.Errorf("a %s has the keys %q, and the schema lists %q", line.Type, written, listed)
		}
	}
	unnamed, _ := jsonschema.UnmarshalJSON(strings.NewReader(`{"v":1,"id":"a","time":"2026-01-01T00:00:00Z","type":"claim","lane":""}`))
	if schema.Validate(unnamed) == nil {
		t.Error("a claim of no item is valid")
	}
}
