package config

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

func TestSchemaAndManualHaveEveryKey(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../../schemas/config.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	settings := reflect.TypeFor[Config]()
	for field := range settings.Fields() {
		if key := field.Tag.Get("yaml"); schema.Properties[key] == nil || !strings.Contains(string(manual), "| `"+key+"` |") {
			t.Errorf("the schema or the manual lacks %s", key)
		}
	}
	if len(schema.Properties) != settings.NumField() {
		t.Errorf("the schema has %d keys, and the settings %d", len(schema.Properties), settings.NumField())
	}

	example := strings.TrimPrefix(strings.Split(string(manual), "```")[1], "yaml")
	for content, valid := range map[string]bool{example: true, clean: true, "wave-size: 0": false, "colour: red": false, "stop: soon": false} {
		var document any
		if err := yaml.Unmarshal([]byte(content), &document); err != nil {
			t.Fatal(err)
		}
		_, parseErr := Parse([]byte(content), rules)
		if schemaErr := schema.Validate(document); (schemaErr == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%q: the schema says %v, and the reader %v", content, schemaErr, parseErr)
		}
	}
}
