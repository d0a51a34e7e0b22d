package step

// executable gives the path by which the user must call git gm, or "" where git finds it.
var executable = func() string { return "" }

// CallProgram has every step name git gm by the path that find gives. It is a fact about the whole
// process, to be set before its work begins, and only if the user at this machine reads the output.
func CallProgram(find func() string) { executable = find }
