package buildon

import (
	"slices"

	"gitgm/gates/secret"
	"gitgm/prd/lazy"
)

// maxDepth is how far above the hook git is looked for: past a shell, a hook manager and their wrappers.
const maxDepth = 10

// process is one that the hook runs under.
type process struct {
	parent int
	// gitArgs are its arguments if it is git, and nil for any other program, whose arguments are not read.
	gitArgs []string
}

// typedCommit returns the arguments of the "git commit" that runs the hook, or nil. They are the only place
// where its message is: git writes it to no file before the hook has passed.
func typedCommit(read func(pid int) (process, bool), pid int) []string {
	var typed []string
	for range maxDepth {
		above, found := read(pid)
		// Git runs an alias as a second git. The first has what the user typed.
		isAlias := typed != nil && above.gitArgs != nil
		if !found || typed != nil && !isAlias {
			break
		}
		if slices.ContainsFunc(above.gitArgs, isStream) || slices.ContainsFunc(above.gitArgs, mayHoldSecret) {
			return nil
		}
		if isAlias || slices.Contains(above.gitArgs, "commit") {
			typed = above.gitArgs
		}
		pid = above.parent
	}
	return typed
}

var stream = lazy.Pattern(`^(-[a-z]*F|--[a-z-]*file=)?(-|/dev/(stdin|fd/\d+)|/proc/self/fd/\d+)$`)

// isStream picks an argument that has git read from a pipe, which cannot be read twice.
func isStream(arg string) bool { return stream().MatchString(arg) }

var networkSetting = lazy.Pattern(`(?i)^(http|credential|url|remote|sendemail|imap)\.\S.*=`)

// mayHoldSecret picks an argument that is not to be printed. A shell or a wrapper may have put it there unseen, and logs keep a hook's output.
func mayHoldSecret(arg string) bool {
	_, isSecret := secret.Find(arg)
	return isSecret || networkSetting().MatchString(arg)
}
