package gate

import "fmt"

// Unjudged is the error for a handwritten source file that cannot be read as code.
type Unjudged struct {
	Path  string
	Cause error
}

func (u *Unjudged) Error() string { return fmt.Sprintf("%s was not judged: %v", u.Path, u.Cause) }
func (u *Unjudged) Unwrap() error { return u.Cause }
