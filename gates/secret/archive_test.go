package secret_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"
	"testing/fstest"
)

// packed returns a file in each kind of archive, by the archive's name.
func packed(t *testing.T, name, text string) map[string]string {
	t.Helper()
	files := fstest.MapFS{"a.txt": {Data: []byte("first")}, name: {Data: []byte(text)}}
	var zipped, tarred, gzipped bytes.Buffer
	zipper := zip.NewWriter(&zipped)
	tarrer := tar.NewWriter(&tarred)
	err := errors.Join(zipper.AddFS(files), zipper.Close(), tarrer.AddFS(files), tarrer.Close())
	gzipper := gzip.NewWriter(&gzipped)
	_, errWrite := gzipper.Write(tarred.Bytes())
	if err := errors.Join(err, errWrite, gzipper.Close()); err != nil {
		t.Fatal(err)
	}
	return map[string]string{"x.zip": zipped.String(), "x.tar": tarred.String(), "x.tgz": gzipped.String()}
}

func TestArchivesAreSearched(t *testing.T) {
	for name, text := range map[string]string{"app/.env": "A=1", "app/db.yml": "password: " + generated} {
		for archive, content := range packed(t, name, text) {
			match, _ := added(t, archive, "", content)
			if !strings.HasSuffix(match.Kind, name) {
				t.Errorf("%s in %s: got %v", name, archive, match)
			}
			if _, found := added(t, archive, content, content); found {
				t.Errorf("%s in %s counts though it was there before", name, archive)
			}
		}
	}
	for archive, content := range packed(t, "app/db.yml", "password: changeme") {
		if match, found := added(t, archive, "", content[:len(content)-10]); found {
			t.Errorf("%s: got %v", archive, match)
		}
	}
	gzipped := packed(t, "log", github)["x.tgz"]
	for name, content := range map[string]string{"debug.log.gz": gzipped, "plain.zip": github} {
		if _, found := added(t, name, "", content); !found {
			t.Errorf("%s passes", name)
		}
	}
}
