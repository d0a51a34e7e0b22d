package testbed

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Verdict is how a command ended on a tree.
type Verdict struct {
	// Command is the one that decided: the setup, if that failed.
	Command string `json:"command"`
	InSetup bool   `json:"in_setup"`
	// Code is -1 when a signal ended it.
	Code int `json:"code"`
	// TimedOutAfter is 0 unless it ran out of time.
	TimedOutAfter time.Duration `json:"timed_out_after"`
	Took          time.Duration `json:"took"`
	// Lines are those of a failure's log that matter, with likely secrets taken out. LogFile has the rest.
	Lines   []string `json:"lines"`
	LogFile string   `json:"log_file"`
	// Remembered is set if nothing ran for this answer.
	Remembered bool `json:"-"`
}

// Passed reports whether the command succeeded in time.
func (v Verdict) Passed() bool { return v.Code == 0 && v.TimedOutAfter == 0 }

// NotFound reports whether the shell could not find or start a program.
func (v Verdict) NotFound() bool {
	const cannotExecute, notFound = 126, 127
	return v.Code == cannotExecute || v.Code == notFound
}

// Failure says how it failed, in words that follow the command.
func (v Verdict) Failure() string {
	if v.TimedOutAfter > 0 {
		return fmt.Sprintf("did not end in %s", v.TimedOutAfter)
	}
	return process.Exit{Code: v.Code}.Failure(0)
}

// isOfTree is false for a failure that may be the machine's: a missing program, a download, a process that was killed.
func (v Verdict) isOfTree() bool {
	wasKilled := v.Code < 0 && v.TimedOutAfter == 0
	return !v.InSetup && !v.NotFound() && !wasKilled
}

// maxVerdicts bounds the folder, and maxLogs the logs in it, each of which may be a megabyte.
const (
	maxVerdicts = 1000
	maxLogs     = 50
)

// verdicts are remembered in a folder, one file each, and for this process in memory.
type verdicts struct {
	dir    string
	retest bool
	own    sync.Map
}

func keyOf(tree gitops.OID, setup, command string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", tree, setup, command))
	return fmt.Sprintf("%x", sum[:12])
}

func (vs *verdicts) find(key string, timeout time.Duration) (Verdict, bool) {
	if own, found := vs.own.Load(key); found {
		return own.(Verdict), true
	}
	data, err := os.ReadFile(filepath.Join(vs.dir, key+".json"))
	var verdict Verdict
	if vs.retest || err != nil || json.Unmarshal(data, &verdict) != nil || verdict.Command == "" {
		return Verdict{}, false
	}
	hasMoreTime := timeout == 0 || timeout > verdict.TimedOutAfter
	if verdict.TimedOutAfter > 0 && hasMoreTime {
		return Verdict{}, false
	}
	if _, err := os.Stat(verdict.LogFile); err != nil {
		verdict.LogFile = ""
	}
	verdict.Remembered = true
	return verdict, true
}

func (vs *verdicts) logFile(key string) (string, error) {
	return filepath.Join(vs.dir, key+".log"), os.MkdirAll(vs.dir, 0o700)
}

// keep drops its errors: a verdict that is lost costs one more run.
func (vs *verdicts) keep(key string, verdict Verdict) {
	verdict.Remembered = true
	vs.own.Store(key, verdict)
	name := filepath.Join(vs.dir, key+".json")
	if verdict.isOfTree() {
		data, _ := json.Marshal(verdict)
		_ = store.File{Path: name, Mode: 0o600, Locked: true}.Write(data)
	} else {
		_ = os.Remove(name)
	}
	store.KeepNewest(vs.dir, ".json", maxVerdicts)
	store.KeepNewest(vs.dir, ".log", maxLogs)
}
