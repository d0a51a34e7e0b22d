package gitops

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"testing"
)

// FuzzDecodeGob wants a decoder that has been used to answer as a new one does.
func FuzzDecodeGob(f *testing.F) {
	for _, value := range []any{
		history{}, history{Fork: "f", Commits: []Commit{{ID: "c", Parents: []OID{"p"}, Subject: string(make([]byte, 300))}}},
		history{Changes: []Change{{Path: "a", New: Blob{"b", ModeFile}}}, Landed: true}, []OID{"a"}, true,
	} {
		var stream bytes.Buffer
		if err := gob.NewEncoder(&stream).Encode(value); err != nil {
			f.Fatal(err)
		}
		f.Add(stream.Bytes())
		f.Add(stream.Bytes()[:stream.Len()-2])
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		var want history
		wantErr := gob.NewDecoder(bytes.NewReader(stream)).Decode(&want)
		for range 3 {
			var got history
			if err := decodeGob(stream, &got); (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, %v; want %+v, %v", got, err, want, wantErr)
			}
		}
	})
}
