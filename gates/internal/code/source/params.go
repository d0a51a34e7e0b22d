package source

import "strings"

// params reads the parameters in the bracket at open.
func (p *parser) params(open int) []Param {
	return p.paramList(open+1, p.closing(open))
}

func (p *parser) paramList(from, to int) []Param {
	var params []Param
	for from, to := range p.items(from, to) {
		from = p.afterDecorators(from, nil)
		value := p.find(from, to, "=")
		read := p.nameThenType
		if p.syntax.typeFirst {
			read = p.typeThenName
		}
		param := read(from, value)
		param.Optional = param.Optional || value < to || p.find(from, value, "...", "vararg", "params") < value
		receiver := len(params) == 0 && (param.Name == "self" || param.Name == "cls" || param.Name == "this")
		if !receiver && (param.Name != "" || param.Type != "" && param.Type != "void") {
			params = append(params, param)
		}
	}
	return params
}

func (p *parser) nameThenType(from, to int) Param {
	colon := p.find(from, to, ":")
	param := Param{Type: p.spell(colon+1, to), Optional: p.is(colon-1, "?") || p.isAny(from, "*", "**", "&") && p.Language != Rust}
	if p.Language == Ruby {
		param.Type = ""
		param.Optional = param.Optional || colon+1 < to
	}
	for i := from; i < colon; i = p.After(i) {
		if p.isWord(i) {
			param.Name = p.Tokens[i].Text
		} else if p.After(i) > i+1 {
			param.Name = p.spell(i, p.After(i))
		}
	}
	return param
}

func (p *parser) typeThenName(from, to int) Param {
	for from < to-1 && p.isAny(from, "final", "this", "params", "public", "private", "protected", "readonly", "register") {
		from++
	}
	name := to - 1
	for p.is(name, "]") && p.Partner(name) > from {
		name = p.Partner(name) - 1
	}
	if pointer := p.find(from, to, "("); p.is(pointer+1, "*") && p.isName(pointer+2) && pointer+2 < to {
		name = pointer + 2
	}
	if name < from || !p.isName(name) || name == from && p.Language != PHP || p.is(name-1, "::") {
		return Param{Type: p.spell(from, to)}
	}
	return Param{Name: p.Tokens[name].Text, Type: strings.TrimSpace(p.spell(from, name) + p.spell(name+1, to))}
}

// afterDecorators returns the index after the decorators at i, and appends their names to names, if any.
func (p *parser) afterDecorators(i int, names *[]string) int {
	note := func(from, to int) {
		if names != nil {
			*names = append(*names, p.spell(from, to))
		}
	}
	for {
		if p.is(i, "#") && p.is(i+1, "[") {
			i++
		} else if !p.is(i, "[") || p.Language != CSharp && p.Language != CPP && p.Language != C {
			if !p.is(i, "@") || !p.isWord(i+1) || p.is(i+1, "interface") {
				return i
			}
			end := p.dotted(i + 1)
			note(i+1, end)
			i = end
			if p.is(i, "(") && p.touches(i) {
				i = p.After(i)
			}
			continue
		}
		for from, to := range p.items(i+1, p.closing(i)) {
			if !p.is(from, "cfg") {
				to = min(to, p.dotted(from))
			}
			note(from, to)
		}
		i = p.After(i)
	}
}

// results wraps the type between from and to, if one is stated.
func (p *parser) results(from, to int) []string {
	if result := p.spell(from, to); result != "" && result != "void" {
		return []string{result}
	}
	return nil
}

// beforeDecorators returns the index of the first of the decorators that end just before i.
func (p *parser) beforeDecorators(i int) int {
	for {
		j := i - 1
		if opener := p.Partner(j); opener >= 0 && opener < j {
			j = opener - 1
			if p.is(opener, "[") && p.is(j, "#") {
				i = j
				continue
			}
		}
		for p.isWord(j) && p.is(j-1, ".") {
			j -= 2
		}
		if !p.isWord(j) || !p.is(j-1, "@") {
			return i
		}
		i = j - 1
	}
}
