//go:build unix

package store

import (
	"os"
	"syscall"
)

// Inheritable waits for the lock, and returns the open file that it belongs to.
// It is held until this process, and every child that inherits the file, has closed it.
func (l LockFile) Inheritable() (*os.File, error) {
	file, err := os.OpenFile(string(l), os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		_ = file.Close() // nothing was written
		return nil, &os.PathError{Op: "lock", Path: string(l), Err: err}
	}
	return file, nil
}
