//go:build linux

package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gitgm/gitops/gittest"
)

var diskStride = flag.Int("disk-stride", 0, "try every writing command with room for 0, N, 2N... pages, not only at one seeded size")

// TestFullDisk runs each writing command on a disk that has room for only a few pages, and again once there is space.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	if os.Getenv(nestedVariable) == "" {
		rerunInMountNamespace(t)
		return
	}
	var runs, failures int
	for _, name := range slices.Sorted(maps.Keys(writes)) {
		t.Run(name, func(t *testing.T) {
			disk := t.TempDir()
			must(t, syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=16m"))
			t.Cleanup(func() { must(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
			v := newVictim(onDisk{t, disk})
			pages := seeded(t).IntN(6)
			if *diskStride > 0 {
				pages = 0
			}
			// The last run is the first with room to spare.
			for ; ; pages += *diskStride {
				w := writes[name](v, v.mark())
				filler := fill(t, disk, pages)
				code, output := v.start(v.lane, w.input, w.args...).end()
				spare := freePages(t, disk)
				must(t, os.Remove(filler))
				runs++
				if code != 0 {
					failures++
				}
				if locks := v.locks(); len(locks) > 0 || strings.Contains(output, "goroutine ") || code != 0 && (output == "" || w.promisesNothing) {
					t.Fatalf("with %d pages free it exited with %d, and left %v:\n%s", pages, code, locks, output)
				}
				v.recoverFrom(w, code, output)
				if *diskStride == 0 || code == 0 && spare > 8 {
					break
				}
			}
			v.checkInWorkingOrder()
		})
	}
	t.Logf("%d runs, of which %d failed for lack of space", runs, failures)
	if runs >= len(writes) && failures == 0 {
		t.Error("the disk was never full")
	}
}

// onDisk keeps a test's folders on one file system.
type onDisk struct {
	testing.TB
	root string
}

func (d onDisk) TempDir() string {
	dir, err := os.MkdirTemp(d.root, "")
	must(d, err)
	return dir
}

func freePages(t testing.TB, disk string) int {
	var stat syscall.Statfs_t
	must(t, syscall.Statfs(disk, &stat))
	return int(stat.Bavail)
}

// fill makes a file that leaves only some pages free.
func fill(t testing.TB, disk string, pages int) string {
	filler, err := os.Create(filepath.Join(disk, "filler"))
	must(t, err)
	size := int64(freePages(t, disk)-pages) * int64(os.Getpagesize())
	must(t, errors.Join(syscall.Fallocate(int(filler.Fd()), 0, 0, size), filler.Close()))
	return filler.Name()
}

// rerunInMountNamespace runs this test again, where it may mount file systems that nothing else sees.
func rerunInMountNamespace(t *testing.T) {
	if out, err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()).CombinedOutput(); err != nil {
		gittest.Missing(t, "unshare, with the right to mount a tmpfs", fmt.Errorf("%w: %s", err, out))
	}
	args := []string{"-rm", os.Args[0], "-test.run=^" + t.Name() + "$"}
	for _, name := range []string{"test.v", "fault-seed", "disk-stride"} {
		args = append(args, "-"+name+"="+flag.Lookup(name).Value.String())
	}
	cmd := exec.Command("unshare", args...)
	cmd.Env = append(os.Environ(), nestedVariable+"=1")
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatal(err)
	}
}
