package breaks

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

// signature is what a function's callers rely on.
type signature struct {
	Params  []source.Param
	Results []string
	Async   bool
}

func signatureOf(file *source.File, fn *source.Function) *signature {
	head := file.Tokens[min(fn.Start, fn.BodyStart):fn.BodyStart]
	async := slices.ContainsFunc(head, func(t source.Token) bool { return t.Text == "async" })
	return &signature{fn.Params, fn.Results, async && file.Language.Functions.AsyncMustBeAwaited}
}

func (s *signature) types() []string {
	types := make([]string, len(s.Params))
	for i, param := range s.Params {
		types[i] = param.Type
	}
	return types
}

func (s *signature) equals(other *signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results) && s.Async == other.Async
}

// takes reports whether a call may have so many arguments. With rest, an optional parameter may be variadic.
func (s *signature) takes(count int, rest bool) bool {
	required := len(slices.DeleteFunc(slices.Clone(s.Params), func(p source.Param) bool { return p.Optional }))
	if count < required {
		return false
	}
	return count <= len(s.Params) || rest && required < len(s.Params)
}
