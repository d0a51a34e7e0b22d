package process

import (
	"fmt"
	"time"
)

// Failure says how a command with this timeout went wrong, as in "exited with 2". It is "" if it passed.
func (e Exit) Failure(timeout time.Duration) string {
	switch {
	case e.Stopped:
		return "was interrupted"
	case e.TimedOut:
		return "timed out after " + timeout.String()
	case e.Code < 0:
		return "was ended by a signal"
	case e.Code > 0:
		return fmt.Sprint("exited with ", e.Code)
	}
	return ""
}
