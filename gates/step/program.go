package step

// executable gives the path by which the user must call git gm, or "" where git finds it.
var executable = func() string { return "" }

// CallProgram has every step name git gm by the path that find gives. It is a fact about the whole
// process, to be set before its work begins, and only if the user at this machine reads the output.
func CallProgram(find func() string) { executable = find }

// addedFlags gives the flags that a command of git gm's needs besides its arguments.
var addedFlags = func([]string) []string { return nil }

// AddFlags has every step of git gm's carry flags that this process was given, and that its next steps need too.
// Like CallProgram, it is set before the work begins.
func AddFlags(flagsFor func(args []string) []string) { addedFlags = flagsFor }
