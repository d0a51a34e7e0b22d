package gates

import "gitgm/gitops"

// FunctionAt returns the first and last line of the function that a finding
// places at this line of a lane's file. Where there is none, both are the line itself.
func (p *Project) FunctionAt(lane *gitops.Lane, path string, line int) (first, last int) {
	blob, _ := p.Repo().FilesOf(lane).Blob(path) // what cannot be read holds no function
	if file, _ := p.inputs.Parse(path, blob); file != nil {
		for _, fn := range file.Functions {
			if fn.Line == line {
				return fn.Line, fn.EndLine
			}
		}
	}
	return line, line
}
