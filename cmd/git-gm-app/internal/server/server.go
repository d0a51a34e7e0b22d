// Package server is git-gm-app serve: the webhook, the queue's workers, and the pages for an operator.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/cmd/git-gm-app/internal/queue"
	"gitgm/ghapp"
	"gitgm/gitops/store"
)

// pruneEvery bounds how long a replica keeps the mirror of a repository that another has forgotten.
const pruneEvery = 10 * time.Second

// DefaultDebugAddr gives way to any free port when it is taken, as by another replica on this machine.
const DefaultDebugAddr = "127.0.0.1:9464"

// Settings are the server's flags.
type Settings struct {
	AppID                         int64
	PrivateKeyFile, WebhookSecret string
	Addr, DebugAddr               string
	GitHubURL                     string
	DataDir, DatabaseURL          string
	Clock                         ghapp.Clock
}

type server struct {
	Settings
	log     *slog.Logger
	app     *ghapp.App
	queue   *queue.Queue
	metrics *metrics
}

// Run serves until the context ends.
func Run(ctx context.Context, settings Settings, log *slog.Logger) error {
	s := &server{Settings: settings, log: log, metrics: newMetrics()}
	key, err := s.readKey()
	if err != nil {
		return err
	}
	public, private, err := s.listen()
	if err != nil {
		return err
	}
	defer public.Close()
	defer private.Close()
	unlock, err := lockDataDir(s.DataDir)
	if err != nil {
		return err
	}
	defer unlock()
	if err := useOwnTempDir(s.DataDir); err != nil {
		return fmt.Errorf("GM_DATA_DIR: %w", err)
	}
	s.queue, err = queue.Open(ctx, queue.Options{
		DatabaseURL: s.DatabaseURL, Dir: s.DataDir, Workers: 2 * runtime.GOMAXPROCS(0), Process: s.process, Logger: log,
	})
	if err != nil {
		return err
	}
	defer s.queue.Close()
	s.metrics.watch(s.queue)
	s.app, err = ghapp.New(ghapp.Options{
		GitHubURL: s.GitHubURL, AppID: s.AppID, PrivateKey: key, MirrorDir: filepath.Join(s.DataDir, "mirrors"),
		Transport: s.metrics.countRequests(http.DefaultTransport), Logger: s.log, Paces: s.queue, Clock: s.Clock,
	})
	if err != nil {
		return err
	}

	log.Info("listening", "webhook", "http://"+public.Addr().String()+"/webhook", "debug", "http://"+private.Addr().String()+"/debug")
	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error { return serveHTTP(ctx, public, s.publicRoutes()) })
	parts.Go(func() error { return serveHTTP(ctx, private, s.debugRoutes()) })
	parts.Go(func() error { return s.queue.Run(ctx) })
	parts.Go(func() error { s.pruneMirrors(ctx); return nil })
	if err := parts.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// readKey returns the private key, once the App's other settings are there too.
func (s *server) readKey() ([]byte, error) {
	const hint = "; git-gm-app setup registers an App, and saves its settings"
	switch {
	case s.WebhookSecret == "":
		return nil, errors.New("no webhook secret, so anyone could forge a delivery: set GM_WEBHOOK_SECRET" + hint)
	case s.AppID <= 0:
		return nil, errors.New("no App id: set GM_APP_ID" + hint)
	case s.PrivateKeyFile == "":
		return nil, errors.New("no private key: set GM_PRIVATE_KEY_FILE" + hint)
	}
	key, err := os.ReadFile(s.PrivateKeyFile)
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		// The setting is not quoted, in case it holds the key itself.
		return nil, fmt.Errorf("cannot read the file that GM_PRIVATE_KEY_FILE names: %w", failure.Err)
	}
	return key, err
}

func (s *server) listen() (public, private net.Listener, err error) {
	if host, _, err := net.SplitHostPort(s.DebugAddr); err != nil || !isLoopback(host) {
		return nil, nil, fmt.Errorf("GM_DEBUG_ADDR is %q, and must be on loopback, such as 127.0.0.1:9090: its pages name every installation's repositories", s.DebugAddr)
	}
	if public, err = net.Listen("tcp", s.Addr); err != nil {
		return nil, nil, fmt.Errorf("%w: choose another GM_ADDR", err)
	}
	private, err = net.Listen("tcp", s.DebugAddr)
	if err != nil && s.DebugAddr == DefaultDebugAddr {
		s.log.Warn("/metrics and /debug move to a free port: to choose it, set GM_DEBUG_ADDR", "error", err)
		private, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		public.Close()
		return nil, nil, fmt.Errorf("%w: choose another GM_DEBUG_ADDR", err)
	}
	return public, private, nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func lockDataDir(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("GM_DATA_DIR: %w", err)
	}
	unlock, err = store.LockFile(filepath.Join(dir, "lock")).Try()
	if errors.Is(err, store.ErrLocked) {
		return nil, fmt.Errorf("another server uses %s: give each its own GM_DATA_DIR, and all one GM_DATABASE_URL", dir)
	}
	if err != nil {
		return nil, fmt.Errorf("GM_DATA_DIR: %w", err)
	}
	return unlock, nil
}

// useOwnTempDir keeps trial merges in the data folder, where the next start removes what a kill has left of them.
func useOwnTempDir(dataDir string) error {
	dir, err := filepath.Abs(filepath.Join(dataDir, "trials"))
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700), os.Setenv("TMPDIR", dir), os.Setenv("TMP", dir))
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // what is cut off was not acknowledged
	return nil
}

func (s *server) publicRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /webhook", s.metrics.countDeliveries(ghapp.Webhook(s.WebhookSecret, s.store)))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
		defer cancel()
		if s.queue.Ping(ctx) != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

func (s *server) store(ctx context.Context, tasks []ghapp.Task) error {
	// GitHub hangs up after ten seconds and does not try again, so a late delivery is still worth storing.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	err := s.queue.Add(ctx, tasks)
	if err != nil {
		s.log.Error("cannot store a delivery", "delivery", tasks[0].Delivery, "error", err)
	}
	return err
}

func (s *server) process(ctx context.Context, tasks []ghapp.Task, memory ghapp.Memory) (rest *ghapp.Rest, err error) {
	start := time.Now()
	defer func() {
		// As an error, a fault is retried with growing delays, and not for ever.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in git gm: %v\n%s", fault, debug.Stack())
		}
		s.metrics.observePass(time.Since(start), err)
	}()
	return s.app.Process(ctx, tasks, memory)
}

// pruneMirrors deletes the mirrors of repositories that the queue no longer knows.
func (s *server) pruneMirrors(ctx context.Context) {
	for tick := time.Tick(pruneEvery); ctx.Err() == nil; {
		// In this order, a mirror that is made meanwhile is safe.
		mirrors := s.app.Mirrors()
		known, err := s.queue.Repositories(ctx)
		for _, mirror := range mirrors {
			isIt := func(e queue.Entry) bool { return e.Installation == mirror.Installation && e.ID == mirror.ID }
			if err == nil && !slices.ContainsFunc(known, isIt) {
				if err := s.app.RemoveMirror(mirror); err != nil {
					s.log.Error("cannot delete a mirror", "repository", mirror.Key(), "error", err)
				}
			}
		}
		select {
		case <-ctx.Done():
		case <-tick:
		}
	}
}
