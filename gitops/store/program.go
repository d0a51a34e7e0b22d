package store

import (
	"fmt"
	"os"
	"sync"
)

// Program tells this build from others. It belongs in the key of an answer that rests on too much code for a version number to be kept true.
var Program = sync.OnceValue(func() string {
	path, _ := os.Executable() // without it Stat fails
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid())
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
})
