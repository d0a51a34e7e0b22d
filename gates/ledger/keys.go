package ledger

import (
	"bytes"
	"encoding/json"
	"slices"
)

// withoutKeys returns a JSON object without some keys. The rest keep their order and their values' spelling.
func withoutKeys(object []byte, dropped []string) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	var members [][]byte
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		key, _ := token.(string)
		quoted, err := marshal(key)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(dropped, key) {
			members = append(members, slices.Concat(quoted, []byte(":"), value))
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// withKeys returns a JSON object followed by the keys of a struct. Neither may be empty.
func withKeys(object []byte, keys any) ([]byte, error) {
	more, err := marshal(keys)
	if err != nil {
		return nil, err
	}
	return slices.Concat(object[:len(object)-1], []byte(","), more[1:]), nil
}
