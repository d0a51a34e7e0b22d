package format

import (
	"os"
	"strconv"
	"time"
)

// Question is something besides the files that a reading depends on. One field is set.
type Question struct {
	// Variable asks for its value in the environment.
	Variable string
	// Moment, in RFC 3339, asks whether it is yet to come.
	Moment string
}

// Answer is what holds now.
func (q Question) Answer() string {
	if q.Variable != "" {
		return os.Getenv(q.Variable)
	}
	moment, _ := time.Parse(time.RFC3339Nano, q.Moment) // IsAhead has written it
	return strconv.FormatBool(moment.After(time.Now()))
}

func (r *Reader) ask(q Question) string {
	answer := q.Answer()
	if r.OnQuestion != nil {
		r.OnQuestion(q, answer)
	}
	return answer
}

// Getenv returns a variable of the environment.
func (r *Reader) Getenv(name string) string { return r.ask(Question{Variable: name}) }

// IsAhead reports whether a moment is yet to come.
func (r *Reader) IsAhead(moment time.Time) bool {
	return !moment.IsZero() && r.ask(Question{Moment: moment.Format(time.RFC3339Nano)}) == strconv.FormatBool(true)
}
