package statcache

import (
	"encoding/binary"
	"slices"
	"strings"
)

// packed is a list of watched paths in a form that loads at the speed of a copy.
type packed struct {
	Paths  string // each ends with a NUL
	Stamps []byte // stampsSize bytes for each path
}

// stampsSize is that of a watched path's two stamps.
const stampsSize = 16

func pack(entries []watched) packed {
	var paths strings.Builder
	stamps := make([]byte, 0, stampsSize*len(entries))
	for _, entry := range entries {
		paths.WriteString(entry.path + "\x00")
		stamps = binary.LittleEndian.AppendUint64(stamps, uint64(entry.stamp))
		stamps = binary.LittleEndian.AppendUint64(stamps, uint64(entry.names))
	}
	return packed{Paths: paths.String(), Stamps: stamps}
}

func (p packed) len() int { return len(p.Stamps) / stampsSize }

// isSettled reports whether there is stat data, and all of it can be trusted.
func (p packed) isSettled() bool {
	for stamps := range slices.Chunk(p.Stamps, stampsSize) {
		if stamp(binary.LittleEndian.Uint64(stamps)) == unsettled {
			return false
		}
	}
	return p.len() > 0
}

func (p packed) unpack() []watched {
	entries := make([]watched, p.len())
	paths := p.Paths
	for i := range entries {
		stamps := p.Stamps[i*stampsSize:]
		entries[i].path, paths, _ = strings.Cut(paths, "\x00")
		entries[i].stamp = stamp(binary.LittleEndian.Uint64(stamps))
		entries[i].names = stamp(binary.LittleEndian.Uint64(stamps[stampsSize/2:]))
	}
	return entries
}
