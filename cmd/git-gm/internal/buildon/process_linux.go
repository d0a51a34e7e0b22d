package buildon

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

func readProcess(pid int) (process, bool) {
	// The line starts "PID (NAME) STATE PARENT", and a name may hold any character.
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	nameEnd := strings.LastIndex(string(stat), ")")
	fields := strings.Fields(string(stat[nameEnd+1:]))
	if err != nil || nameEnd < 0 || len(fields) < 2 {
		return process{}, false
	}
	parent, err := strconv.Atoi(fields[1])
	if err != nil || !strings.HasSuffix(string(stat[:nameEnd]), " (git") {
		return process{parent: parent}, err == nil
	}
	line, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	words := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
	return process{parent: parent, gitArgs: words[1:]}, err == nil
}
