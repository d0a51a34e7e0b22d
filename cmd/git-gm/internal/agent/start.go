package agent

import (
	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/agent/session"
	"gitgm/gates"
)

func (h *hook) start() (client.Reply, error) {
	// After a compaction the agent has forgotten what it was told, and has room again.
	err := h.session.Update(func(s *session.State) {
		s.NoteModel(h.event)
		s.Told = nil
		s.NeedsBrief = false
		s.Usage.Tokens = 0
		s.Definition = new(h.Client.Definition(h.place.Root, h.event))
	})
	if err != nil {
		return client.Reply{}, err
	}
	project, lane, err := h.load(gates.Options{Dir: h.place.Root})
	if err == nil {
		err = h.authors.TakeBaseline(project.Repo(), lane)
	}
	if err != nil {
		return client.Reply{}, err
	}
	text, err := h.brief()
	return client.Reply{Context: text}, err
}
