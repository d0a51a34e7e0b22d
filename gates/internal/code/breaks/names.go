package breaks

import (
	"errors"
	"slices"

	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

func (r *Result) findNames(ours, theirs *Side) {
	ourOutline, err := ours.outline.get(ours.readOutline)
	r.OursUnread = errors.Join(r.OursUnread, err)
	if ourOutline.isEmpty() {
		return
	}
	theirOutline, err := theirs.outline.get(theirs.readOutline)
	r.TheirsUnread = errors.Join(r.TheirsUnread, err)

	for _, name := range ourOutline.Broken {
		for _, use := range theirs.usesOfOldForm(name, theirOutline) {
			r.Breaks = append(r.Breaks, Break{Kind: TheyUseOldForm, Ours: name.Place, Theirs: use, Symbol: name.symbol(), Change: name.change()})
		}
	}
	for _, name := range theirOutline.Broken {
		for _, use := range ours.usesOfOldForm(name, ourOutline) {
			r.Breaks = append(r.Breaks, Break{Kind: WeUseOldForm, Ours: use, Theirs: name.Place, Symbol: name.symbol(), Change: name.change()})
		}
	}
	for _, name := range ourOutline.Added {
		i := slices.IndexFunc(theirOutline.Added, func(other changedName) bool { return other.Key == name.Key })
		if i >= 0 {
			r.Breaks = append(r.Breaks, Break{Kind: SameName, Ours: name.Place, Theirs: theirOutline.Added[i].Place, Symbol: name.symbol()})
		}
	}
}

// usesOfOldForm finds, in each of the side's files, the first new line that relies on a name as it was.
func (s *Side) usesOfOldForm(name changedName, own outline) []Place {
	called := name.asCalled()
	mentioning := own.NewUses[called.Name]
	if len(mentioning) == 0 || !s.hasOldForm(name) {
		return nil
	}
	var uses []Place
	for _, change := range s.Changes {
		if !slices.Contains(mentioning, change.Path) {
			continue
		}
		if line := s.firstBrokenUse(change, called); line > 0 {
			uses = append(uses, Place{change.Path, line})
		}
	}
	return uses
}

// hasOldForm reports whether the side still has the declaration as it was. It has not if it builds on the change.
func (s *Side) hasOldForm(name changedName) bool {
	blob, err := s.Files.Blob(name.Origin)
	if err != nil {
		return false
	}
	file, err := s.Reader.Parse(name.Origin, blob)
	if err != nil || file == nil {
		return false
	}
	return slices.ContainsFunc(file.Declarations(), func(d source.Declaration) bool {
		if d.Name != name.Name || d.Owner != name.Owner {
			return false
		}
		if name.Old == nil || d.Function == nil {
			return true
		}
		return name.Old.equals(signatureOf(file, d.Function)) && (!name.Hidden || d.Function.Exported)
	})
}

// firstBrokenUse returns a line, or 0. A version that cannot be read gives 0 too: the outline has reported it.
func (s *Side) firstBrokenUse(change gitops.Change, name changedName) int {
	file, err := s.Reader.Parse(change.Path, change.New)
	if err != nil || file == nil || !file.Language.CanCall(name.language()) {
		return 0
	}
	if name.Hidden && change.Path == name.Place.Path {
		return 0
	}
	before, after, err := s.texts(change)
	if err != nil {
		return 0
	}
	hunks := gitops.Hunks([]byte(before), []byte(after))
	user := userFile{file, change.Path}
	for i, token := range file.Tokens {
		if token.Text != name.Name || token.Kind != source.Identifier {
			continue
		}
		line := int(token.Line)
		isNew := slices.ContainsFunc(hunks, func(h gitops.Hunk) bool { return h.NewStart <= line && line < h.NewStart+h.NewLines })
		if !isNew || !user.refersTo(i, name) {
			continue
		}
		if name.New == nil || !user.callFits(i, name) {
			return line
		}
	}
	return 0
}

func (s *Side) texts(change gitops.Change) (before, after string, err error) {
	before, err = s.Reader.Text(change.Old)
	if err != nil {
		return "", "", err
	}
	after, err = s.Reader.Text(change.New)
	return before, after, err
}
