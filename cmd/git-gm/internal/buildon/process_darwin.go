package buildon

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

func readProcess(pid int) (process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
	}
	found := process{parent: int(info.Eproc.Ppid)}
	if unix.ByteSliceToString(info.Proc.P_comm[:]) != "git" {
		return found, true
	}
	// The record is a count of words, the program's path, padding, and the words, each ended by a NUL.
	const countSize = 4
	record, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(record) < countSize {
		return process{}, false
	}
	count := int(binary.NativeEndian.Uint32(record))
	_, rest, _ := strings.Cut(string(record[countSize:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	if count < 1 || count > len(words) {
		return process{}, false
	}
	found.gitArgs = words[1:count]
	return found, true
}
