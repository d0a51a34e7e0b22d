//go:build !unix

package statcache

import "time"

// stamper is not available where a file has no change time: git is asked every time.
type stamper struct{ began time.Time }

func newStamper(string, time.Time) (stamper, bool) { return stamper{}, false }

func (stamper) close() {}

func (stamper) stamp(string) (stamp, bool) { return unsettled, false }
