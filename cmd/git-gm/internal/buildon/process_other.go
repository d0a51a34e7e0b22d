//go:build !linux && !darwin

package buildon

// readProcess finds nothing here, so the step leaves the message for the user to fill in.
func readProcess(int) (process, bool) { return process{}, false }
