package rust

import (
	"cmp"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/manifest/cargo"
)

func declarations(file *checker.File) []checker.Declaration {
	if !isCode(file.Path) {
		return dependenciesOf(file)
	}
	list := &outline{file: syntaxOf(file)}
	list.addBlock(list.file.Top, "")
	return list.declarations
}

func dependenciesOf(file *checker.File) []checker.Declaration {
	manifest := manifestOf(file)
	if manifest == nil {
		return nil
	}
	all := []checker.Declaration{{Name: manifest.Library, Kind: checker.Module, Line: 1}}
	lines := cargo.LinesOf(file.Text)
	for _, dependency := range manifest.Dependencies {
		all = append(all, checker.Declaration{Name: dependency.Name, Kind: checker.Import, Line: lines.Of(dependency), Hidden: true})
	}
	for _, dependency := range manifest.Shared {
		all = append(all, checker.Declaration{Name: dependency.Key, Form: "workspace", Line: lines.Of(dependency)})
	}
	return all
}

// outline lists a file's declarations.
type outline struct {
	file         *syntax.File
	declarations []checker.Declaration
}

var declarationKinds = map[syntax.Kind]checker.DeclarationKind{
	syntax.Function: checker.Function, syntax.Module: checker.Module,
	syntax.Use: checker.Import, syntax.Glob: checker.Import, syntax.ExternCrate: checker.Import,
}

// addBlock adds the items of a module. The place names the inline modules around them.
func (o *outline) addBlock(block *syntax.Block, place string) {
	for _, item := range block.Items {
		switch item.Kind {
		case syntax.Impl:
			o.addImpl(item, place)
		case syntax.Use, syntax.Glob:
			o.addImport(item, place)
		case syntax.MacroCall:
		default:
			o.addItem(item, place)
		}
	}
}

func (o *outline) addImport(item *syntax.Item, place string) {
	d := o.declare(item, place)
	d.Form += item.Path.String()
	if item.Kind == syntax.Glob || item.Name == "_" {
		d.Name = item.Path.Last()
	}
	o.declarations = append(o.declarations, d)
}

func (o *outline) addItem(item *syntax.Item, place string) {
	o.declarations = append(o.declarations, o.declare(item, place))
	if item.Kind == syntax.Module && item.Members != nil {
		o.addBlock(item.Members, qualified(place, item.Name))
		return
	}
	for _, derive := range item.Derives {
		o.declarations = append(o.declarations, checker.Declaration{
			Name: derive.Last(), Owner: item.Name, Line: item.FirstLine, Scope: o.crateFolder(), Derived: true,
		})
	}
	o.addMembers(item, place)
}

func (o *outline) addImpl(impl *syntax.Item, place string) {
	if impl.Traits != nil {
		o.declarations = append(o.declarations, checker.Declaration{
			Name: impl.Traits[0].Path.Last(), Owner: ownerName(impl), Line: impl.Line, EndLine: impl.EndLine,
			Form: o.file.Text(impl.Head), Scope: o.crateFolder(),
		})
	}
	o.addMembers(impl, place)
}

func (o *outline) addMembers(owner *syntax.Item, place string) {
	for _, member := range owner.MemberList() {
		if member.Kind == syntax.MacroCall {
			continue
		}
		d := o.declare(member, place)
		d.Owner = ownerName(owner)
		d.Required = isRequired(owner, member)
		d.Hidden = d.Hidden && owner.Kind != syntax.Trait && owner.Traits == nil
		if owner.Kind == syntax.Impl {
			d.Scope = o.crateFolder()
		}
		o.declarations = append(o.declarations, d)
		if member.Kind == syntax.Variant && member.Body.To > 0 {
			// Both sides may give one number to variants of different names.
			o.declarations = append(o.declarations, checker.Declaration{Name: "= " + o.file.Text(member.Body), Owner: d.Owner, Line: d.Line})
		}
		if member.Shape == syntax.Braced {
			o.addMembers(member, place)
		}
	}
}

// crateFolder stands for the crate, in any file of which an impl may lie.
func (o *outline) crateFolder() string {
	home, _, isInSource := strings.Cut("/"+o.file.Path, "/src/")
	if !isInSource {
		return path.Dir(o.file.Path)
	}
	return home + "/src"
}

var visibilityWords = map[syntax.Visibility]string{syntax.InParent: "pub(super)", syntax.InCrate: "pub(crate)", syntax.Public: "pub"}

func (o *outline) declare(item *syntax.Item, place string) checker.Declaration {
	form := []string{place, item.Condition, visibilityWords[item.Visibility], item.FilePath, o.file.Text(item.Head)}
	if item.IsAsync {
		form = append(form, "async")
	}
	return checker.Declaration{
		Name: item.Name, Kind: cmp.Or(declarationKinds[item.Kind], checker.Value), Line: item.Line, EndLine: item.EndLine,
		Form: strings.Join(form, " "), Body: o.fingerprint(item), Hidden: item.Visibility == syntax.Private && item.Kind != syntax.Macro,
	}
}

// fingerprint sums up all of a function or a type that follows its name. It is 0 for what is too small to tell by.
func (o *outline) fingerprint(item *syntax.Item) uint64 {
	hasContent := item.HasBody || item.Members != nil
	if !hasContent || slices.Contains([]syntax.Kind{syntax.Module, syntax.Macro}, item.Kind) {
		return 0
	}
	sum := fnv.New64a()
	var text []byte
	for _, token := range o.file.Tokens[item.Head.From:max(item.Head.From, item.All.To)] {
		text = append(append(text[:0], token.Text...), 0)
		sum.Write(text)
	}
	return sum.Sum64()
}
