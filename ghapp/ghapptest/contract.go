package ghapptest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// object is JSON whose shape the description gives, not Go.
type object = map[string]any

// contract checks requests, replies and payloads against the description.
type contract struct {
	description
	mu       sync.Mutex
	parsed   map[string]object
	compiled map[string]*jsonschema.Schema
	compiler *jsonschema.Compiler
}

func newContract(d description) *contract {
	c := &contract{description: d, parsed: map[string]object{}, compiled: map[string]*jsonschema.Schema{}, compiler: jsonschema.NewCompiler()}
	c.compiler.UseLoader(jsonschema.SchemeURLLoader{"component": c})
	return c
}

func decode(text []byte) (any, error) { return jsonschema.UnmarshalJSON(bytes.NewReader(text)) }

func (c *contract) parse(key string, text json.RawMessage) object {
	if c.parsed[key] == nil {
		value, _ := decode(text)
		c.parsed[key], _ = value.(object)
	}
	return c.parsed[key]
}

// resolve follows a reference to a component.
func (c *contract) resolve(value any) object {
	node, _ := value.(object)
	ref, ok := node["$ref"].(string)
	if !ok {
		return node
	}
	kind, name, _ := strings.Cut(strings.TrimPrefix(ref, "#/components/"), "/")
	return c.resolve(c.parse(ref, c.Components[kind][name]))
}

// at walks down through keys.
func (c *contract) at(node object, keys ...string) object {
	for _, key := range keys {
		node = c.resolve(node[key])
	}
	return node
}

// Load gives the compiler a schema that another refers to.
func (c *contract) Load(url string) (any, error) {
	return asJSONSchema(c.resolve(object{"$ref": "#/components/" + strings.TrimPrefix(url, "component:///")})), nil
}

// asJSONSchema rewrites what OpenAPI 3.0 says in its own way.
func asJSONSchema(value any) any {
	if list, ok := value.([]any); ok {
		rewritten := make([]any, len(list))
		for i, item := range list {
			rewritten[i] = asJSONSchema(item)
		}
		return rewritten
	}
	node, ok := value.(object)
	if !ok {
		return value
	}
	rewritten := object{}
	for key, child := range node {
		if ref, ok := child.(string); ok && key == "$ref" {
			child = "component:///" + strings.TrimPrefix(ref, "#/components/")
		}
		if key != "examples" && key != "example" {
			rewritten[key] = asJSONSchema(child)
		}
	}
	if node["nullable"] == true {
		return object{"anyOf": []any{object{"type": "null"}, rewritten}}
	}
	return rewritten
}

func (c *contract) validate(name string, schema object, value any) (err error) {
	if schema == nil {
		return fmt.Errorf("the description has no %s", name)
	}
	if c.compiled[name] == nil {
		url := "use:///" + strconv.Itoa(len(c.compiled))
		if err := c.compiler.AddResource(url, asJSONSchema(schema)); err != nil {
			return err
		}
		if c.compiled[name], err = c.compiler.Compile(url); err != nil {
			return err
		}
	}
	if err := c.compiled[name].Validate(value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// operation finds a route, such as "GET /repos/{owner}/{repo}/pulls".
func (c *contract) operation(route string) object {
	method, path, _ := strings.Cut(route, " ")
	return c.at(c.parse(path, c.Paths[path]), strings.ToLower(method))
}

// checkRequest holds a request's parameters and body to its route.
func (c *contract) checkRequest(route string, r *http.Request, body []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	operation := c.operation(route)
	if operation == nil {
		return fmt.Errorf("the description has no %s", route)
	}
	if err := c.checkParameters(route, operation, r); err != nil {
		return err
	}
	if len(body) == 0 && c.at(operation, "requestBody")["required"] != true {
		return nil
	}
	value, err := decode(body)
	if err != nil {
		return fmt.Errorf("body of %s: %w", route, err)
	}
	return c.validate("body of "+route, c.at(operation, "requestBody", "content", "application/json", "schema"), value)
}

func (c *contract) checkParameters(route string, operation object, r *http.Request) error {
	query := r.URL.Query()
	parameters, _ := operation["parameters"].([]any)
	for _, each := range parameters {
		parameter := c.resolve(each)
		name, _ := parameter["name"].(string)
		text := r.PathValue(name)
		schema := c.at(parameter, "schema")
		if parameter["in"] == "query" {
			if !query.Has(name) {
				continue
			}
			text = query.Get(name)
			query.Del(name)
		}
		var value any = text
		if _, err := strconv.Atoi(text); err == nil && schema["type"] == "integer" {
			value = json.Number(text)
		}
		if err := c.validate(name+" of "+route, schema, value); err != nil {
			return err
		}
	}
	if len(query) > 0 {
		return fmt.Errorf("%s takes no %s", route, query.Encode())
	}
	return nil
}

// reply completes and checks the body of a route's reply.
func (c *contract) reply(route string, status int, body any) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	schema := c.at(c.operation(route), "responses", strconv.Itoa(status), "content", "application/json", "schema")
	return c.conform(fmt.Sprintf("reply %d of %s", status, route), schema, body)
}

// payload completes and checks a webhook's body.
func (c *contract) payload(event string, body object) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if action, ok := body["action"].(string); ok {
		event += "-" + action
	}
	name := strings.ReplaceAll(event, "_", "-")
	schema := c.at(c.parse(name, c.Webhooks[name]), "post", "requestBody", "content", "application/json", "schema")
	return c.conform("webhook "+name, schema, body)
}

func (c *contract) conform(name string, schema object, body any) ([]byte, error) {
	text, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	value, err := decode(text)
	if err != nil {
		return nil, err
	}
	value = c.complete(schema, value)
	if text, err = json.Marshal(value); err != nil {
		return nil, err
	}
	return text, c.validate(name, schema, value)
}

// complete adds the required fields that a value lacks, so that the stand-in spells out only those that matter.
func (c *contract) complete(schema object, value any) any {
	parts, _ := schema["allOf"].([]any)
	for _, choice := range []string{"oneOf", "anyOf"} {
		if options, ok := schema[choice].([]any); ok {
			parts = append(slices.Clone(parts), options[0])
		}
	}
	for _, part := range parts {
		value = c.complete(c.resolve(part), value)
	}
	if value == nil && schema["nullable"] != true {
		value = blank(schema)
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = c.complete(c.at(schema, "items"), value[i])
		}
	case object:
		required, _ := schema["required"].([]any)
		for _, name := range required {
			if _, present := value[name.(string)]; !present {
				value[name.(string)] = nil
			}
		}
		properties, _ := schema["properties"].(object)
		for name, field := range value {
			value[name] = c.complete(c.resolve(properties[name]), field)
		}
	}
	return value
}

func blank(schema object) any {
	if choices, ok := schema["enum"].([]any); ok {
		return choices[0]
	}
	switch schema["type"] {
	case "object":
		return object{}
	case "array":
		return []any{}
	case "boolean":
		return false
	case "integer", "number":
		return json.Number("0")
	case "string":
		// Some times are marked as nothing but strings.
		return "2026-01-01T00:00:00Z"
	}
	return nil
}
