package similar

import "gitgm/gates/internal/code/source"

// surroundings is what a file defines for its functions to use.
type surroundings struct {
	file      *source.File
	constants map[string][]source.Token
	private   map[string]*source.Function
}

func (d *describer) addSurroundings(file *source.File, fn *source.Function) {
	if d.around.file != file {
		d.around = surroundings{file, constantsOf(file), map[string]*source.Function{}}
		for i := range file.Functions {
			if other := &file.Functions[i]; !other.Exported && other.Owner == "" {
				d.around.private[other.Name] = other
			}
		}
	}
	d.addConstants(file, fn)
	d.addCallees(file, fn)
}

// addCallees adds the calls and literals of the private functions that a short function leaves its work to.
func (d *describer) addCallees(file *source.File, fn *source.Function) {
	const short, most = 80, 150 // tokens: of the function, and of all its callees together
	if len(fn.Body) > short {
		return
	}
	left := most
	for _, call := range fn.Calls {
		callee := d.around.private[call]
		if callee == nil || callee == fn || len(callee.Body) > left {
			continue
		}
		left -= len(callee.Body)
		for i, token := range callee.Body {
			if token.Kind != source.Identifier || source.TextAt(callee.Body, i+1) == "(" {
				d.addToken(file.Language, callee.Body, i)
			}
		}
	}
}

// addConstants adds the literals behind the file's constants that a function names:
// one author writes a pattern in place, and another gives it a name above.
func (d *describer) addConstants(file *source.File, fn *source.Function) {
	const most = 24 // literals taken from all constants together
	if len(d.around.constants) == 0 {
		return
	}
	taken := map[string]bool{}
	left := most
	for i, token := range fn.Body {
		value, ok := d.around.constants[token.Text]
		if !ok || taken[token.Text] || source.Selects(source.TextAt(fn.Body, i-1)) {
			continue
		}
		taken[token.Text] = true
		for j := range value {
			if left > 0 && (value[j].Kind == source.String || value[j].Kind == source.Number) {
				d.addToken(file.Language, value, j)
				left--
			}
		}
	}
}

// constantsOf finds each "name = value" outside the file's functions.
func constantsOf(file *source.File) map[string][]source.Token {
	constants := map[string][]source.Token{}
	scan := func(tokens []source.Token) {
		for i := 0; i+2 < len(tokens); i++ {
			if tokens[i+1].Text != "=" || tokens[i].Kind != source.Identifier || tokens[i+2].Text == "require" {
				continue
			}
			value := expressionAt(tokens, i+2, tokens[i+2].Line)
			constants[tokens[i].Text] = value
			i += len(value)
		}
	}
	from := 0
	for i := range file.Functions {
		fn := &file.Functions[i]
		if from < fn.Start {
			scan(file.Tokens[from:fn.Start])
		}
		from = max(from, fn.BodyStart+len(fn.Body))
	}
	scan(file.Tokens[min(from, len(file.Tokens)):])
	return constants
}
