package formats_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"gitgm/prd"
)

func TestSchemaFitsWhatAddWrites(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/plan.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	e := editorOf(t)
	some := []string{"x"}
	item := prd.Item{ID: "a", Subject: "A", Files: some, Reads: some, Resources: some, Acceptance: some, Verify: "true", Category: "c", Text: "t"}
	if _, err := e.Add(t.Context(), item); err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{content(t, e, ".prd"): true, `[{"id": "a", "subject": "A", "status": "odd"}]`: false, `{}`: false} {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err == nil) != valid {
			t.Errorf("%s: %v", text, err)
		}
	}
}
