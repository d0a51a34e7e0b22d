package api

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
)

const enterprisePath = "/api/v3"

// mount finds out whether a host has the API where an Enterprise Server does, or at its root, as a gateway or an emulator may.
type mount struct {
	next http.RoundTripper
	// root is the path of the host's own address.
	root               string
	enterprise, atRoot atomic.Bool
}

// unrouted are the answers that a server may give to a path that it does not know.
var unrouted = []int{http.StatusUnauthorized, http.StatusNotFound, http.StatusMethodNotAllowed}

func (m *mount) RoundTrip(request *http.Request) (*http.Response, error) {
	if m.atRoot.Load() {
		return m.sendToRoot(request)
	}
	first, err := m.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if first.StatusCode < 300 || first.Header.Get("X-GitHub-Enterprise-Version") != "" {
		m.enterprise.Store(true)
	}
	if m.enterprise.Load() || !slices.Contains(unrouted, first.StatusCode) {
		return first, nil
	}
	second, err := m.sendToRoot(request)
	// Any other failure at the root must be heard: the first answer would pass for an uninstall.
	if err == nil && (second.StatusCode/100 == 3 || second.StatusCode == http.StatusNotFound) {
		second.Body.Close()
		return first, nil
	}
	first.Body.Close()
	if err == nil && second.StatusCode < 300 {
		m.atRoot.Store(true)
	}
	return second, err
}

func (m *mount) sendToRoot(request *http.Request) (response *http.Response, err error) {
	moved := request.Clone(request.Context())
	if rest, ok := strings.CutPrefix(moved.URL.Path, m.root+enterprisePath); ok {
		moved.URL.Path = m.root + rest
		moved.URL.RawPath = ""
	}
	if request.GetBody != nil {
		if moved.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	return m.next.RoundTrip(moved)
}
