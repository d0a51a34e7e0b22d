//go:build unix

package statcache

import (
	"time"

	"golang.org/x/sys/unix"
)

// A second change within one tick of the file system's clock would leave the same times.
// So a path's stat data is trusted only once it is older than that.
const (
	tick       = 30 * time.Millisecond
	coarseTick = 2 * time.Second // where times are whole seconds
)

// stamper reads stat data below one folder.
type stamper struct {
	folder int
	began  time.Time // what changed about then, or later, is unsettled
}

func newStamper(folder string, began time.Time) (stamper, bool) {
	fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	return stamper{fd, began}, err == nil
}

func (s stamper) close() { _ = unix.Close(s.folder) }

// stamp sums up a path's stat data. It follows no link at the path's end.
func (s stamper) stamp(path string) (mark stamp, isFolder bool) {
	var stat unix.Stat_t
	if err := unix.Fstatat(s.folder, path, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return absent, false
	}
	isFolder = stat.Mode&unix.S_IFMT == unix.S_IFDIR
	settling := tick
	if stat.Ctim.Nsec == 0 {
		settling = coarseTick
	}
	if stat.Ctim.Nano() > s.began.Add(-settling).UnixNano() {
		return unsettled, isFolder
	}
	for _, fact := range [...]int64{stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Size, int64(stat.Ino), int64(stat.Mode)} {
		mark = (mark ^ stamp(fact)) * 0x9e3779b97f4a7c15
		mark ^= mark >> 29
	}
	return mark, isFolder
}
