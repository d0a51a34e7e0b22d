package report

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"gitgm/gates/internal/jsontext"
)

// Object writes a struct as one JSON object that starts with "schema": 1, and has [] for every empty list.
func Object(w io.Writer, value any) error {
	body, err := indentedJSON(withEmptyLists(reflect.ValueOf(value)).Interface())
	if err != nil {
		return err
	}
	fields := strings.TrimPrefix(body, "{")
	if strings.HasPrefix(fields, "}") {
		return write(w, "{\n  \"schema\": 1\n}\n")
	}
	return write(w, "{\n  \"schema\": 1,"+fields)
}

// indentedJSON encodes a value for output.
func indentedJSON(value any) (string, error) {
	body, err := jsontext.Marshal(value, "  ")
	return plainJSON(body) + "\n", err
}

// plainJSON escapes what JSON lets stand in a string although a terminal acts on it. The values stay the same.
func plainJSON(encoded []byte) string {
	var plain strings.Builder
	plain.Grow(len(encoded))
	for _, r := range string(encoded) {
		if r > '~' && actsOnTerminal(r) {
			fmt.Fprintf(&plain, `\u%04x`, r)
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// withEmptyLists copies a value, with empty lists in place of nil ones, which JSON would spell null.
func withEmptyLists(value reflect.Value) reflect.Value {
	filled := reflect.New(value.Type()).Elem()
	filled.Set(value)
	if _, custom := value.Interface().(json.Marshaler); custom {
		return filled
	}
	switch kind := value.Kind(); {
	case kind == reflect.Slice:
		filled.Set(reflect.MakeSlice(value.Type(), value.Len(), value.Len()))
		for i := range value.Len() {
			filled.Index(i).Set(withEmptyLists(value.Index(i)))
		}
	case kind == reflect.Struct:
		for i := range value.NumField() {
			if filled.Field(i).CanSet() {
				filled.Field(i).Set(withEmptyLists(value.Field(i)))
			}
		}
	case kind == reflect.Pointer && !value.IsNil():
		filled.Set(withEmptyLists(value.Elem()).Addr())
	case kind == reflect.Interface && !value.IsNil():
		filled.Set(withEmptyLists(value.Elem()))
	}
	return filled
}
