package gitops

import (
	"encoding/json"
	"fmt"

	"gitgm/gitops/internal/git"
)

// OID is an object's name in hex: 40 digits, or 64 under SHA-256. The empty OID names nothing.
type OID string

// Short is the abbreviation shown to people.
func (id OID) Short() string { return string(id[:min(len(id), 8)]) }

// UnmarshalJSON takes only hex digits, so that a name from a note can never pass for an option of git.
func (id *OID) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	if !git.IsHex(text) {
		return fmt.Errorf("%q is not the name of an object", text)
	}
	*id = OID(text)
	return nil
}
