package server

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gitgm/ghapp"
)

// shownSettings are the settings that hold no secret.
type shownSettings struct {
	AppID     int64  `json:"app_id"`
	GitHubURL string `json:"github_url"`
	DataDir   string `json:"data_dir"`
	Database  string `json:"database"`
}

// stateReader reads one subsystem's state.
type stateReader func(context.Context) (any, error)

// inMemory is the reader of a state that cannot fail.
func inMemory[T any](read func() T) stateReader {
	return func(context.Context) (any, error) { return read(), nil }
}

func (s *server) subsystems() map[string]stateReader {
	return map[string]stateReader{
		"queue":    func(ctx context.Context) (any, error) { return s.queue.Repositories(ctx) },
		"failures": func(ctx context.Context) (any, error) { return s.queue.Failures(ctx) },
		"mirrors":  inMemory(func() []ghapp.Repository { return append([]ghapp.Repository{}, s.app.Mirrors()...) }),
		"settings": inMemory(s.shownSettings),
	}
}

func (s *server) shownSettings() shownSettings {
	shown := shownSettings{s.AppID, s.GitHubURL, s.DataDir, "sqlite"}
	if s.DatabaseURL != "" {
		shown.Database = "postgres"
	}
	return shown
}

func (s *server) debugRoutes() http.Handler {
	subsystems := s.subsystems()
	names := slices.Sorted(maps.Keys(subsystems))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	index := func(w http.ResponseWriter, _ *http.Request) { writeState(w, "subsystems", names) }
	mux.HandleFunc("GET /debug", index)
	mux.HandleFunc("GET /debug/{$}", index)
	mux.HandleFunc("GET /debug/{subsystem}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("subsystem")
		if subsystems[name] == nil {
			http.Error(w, "the subsystems are "+strings.Join(names, ", "), http.StatusNotFound)
		} else if state, err := subsystems[name](r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		} else {
			writeState(w, name, state)
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A web page can point a name of its own at loopback.
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
			http.Error(w, "ask for this page at localhost", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func writeState(w http.ResponseWriter, name string, state any) {
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(map[string]any{"schema": 1, name: state})
}
