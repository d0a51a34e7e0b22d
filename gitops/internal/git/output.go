package git

import (
	"strconv"
	"strings"
	"time"
)

// Records splits output whose every record ends with the separator.
func Records(out []byte, separator string) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), separator), separator)
}

// Values is Records for output with one value a line.
func Values[T ~string](out []byte) []T {
	var values []T
	for _, line := range Records(out, "\n") {
		values = append(values, T(line))
	}
	return values
}

// Lines joins values for git's --stdin.
func Lines[T ~string](values []T) []byte {
	joined := []byte{}
	for _, value := range values {
		joined = append(joined, value...)
		joined = append(joined, '\n')
	}
	return joined
}

// UnixTime reads a date that git printed in seconds. Anything else is the zero time.
func UnixTime(seconds string) time.Time {
	n, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil {
		return time.Time{}
	}
	return time.Unix(n, 0)
}

// IsHex reports whether text has only the digits of an object's name.
func IsHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }
