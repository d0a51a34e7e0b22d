package ghapptest

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"gitgm/gitops/store"
)

const (
	// descriptionPackage is GitHub's OpenAPI description, published by GitHub under the MIT licence.
	descriptionPackage = "@octokit/openapi@24.0.0"
	descriptionMember  = "package/generated/api.github.com.json"
	descriptionCache   = "git-gm-tests/octokit-openapi-24.0.0.json"
)

var errNoNPM = errors.New("npm cannot get " + descriptionPackage + ", which is needed once")

// description is the parts of the OpenAPI description that hold schemas, each read when first needed.
type description struct {
	Paths      map[string]json.RawMessage            `json:"paths"`
	Webhooks   map[string]json.RawMessage            `json:"x-webhooks"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

var loadContract = sync.OnceValues(func() (*contract, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	file := filepath.Join(cache, descriptionCache)
	if _, err := os.Stat(file); err != nil {
		if err := download(file); err != nil {
			return nil, err
		}
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var d description
	if err := json.Unmarshal(text, &d); err != nil {
		return nil, fmt.Errorf("%s: %w: delete it", file, err)
	}
	return newContract(d), nil
})

func download(file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(filepath.Dir(file), "download")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// Left to itself, npm waits for a registry that is out of reach for longer than the tests may take.
	pack := exec.Command("npm", "pack", "--ignore-scripts", "--pack-destination", dir,
		"--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=60000", descriptionPackage)
	if out, err := pack.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %w\n%s", errNoNPM, err, out)
	}
	archives, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	if len(archives) != 1 {
		return errors.New("npm pack left no archive")
	}
	text, err := extract(archives[0])
	if err != nil {
		return fmt.Errorf("%s in %s: %w", descriptionMember, descriptionPackage, err)
	}
	return store.File{Path: file}.Write(text)
}

func extract(archive string) ([]byte, error) {
	packed, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	for members := tar.NewReader(unpacked); ; {
		header, err := members.Next()
		if err != nil {
			return nil, err
		}
		if header.Name == descriptionMember {
			return io.ReadAll(members)
		}
	}
}
