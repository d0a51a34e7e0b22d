package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/inspect"
	"gitgm/gates/report"
)

// Source reads the repository anew.
type Source func(context.Context) (*Data, error)

// Listen opens a port on loopback, and refuses any other address.
func Listen(addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("the address %q is not HOST:PORT, such as 127.0.0.1:8080", addr)
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("the address %q is not loopback, and the page shows your code with no password: use %s", addr, net.JoinHostPort("127.0.0.1", port))
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // whatever a resolver makes of the name
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// Serve answers on the listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, source Source) error {
	s := &server{ctx: ctx, source: source, document: newDocument(true)}
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", s.page)
	routes.HandleFunc("/data.json", s.data)
	routes.HandleFunc("/pulse", pulse)
	routes.HandleFunc("/debug", debug)
	routes.HandleFunc("/debug/{subsystem...}", debug)
	web := &http.Server{Handler: s.guard(routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	err := web.Serve(listener)
	// A load that is under way has temporary objects to remove.
	s.answering.Lock()
	defer s.answering.Unlock()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

type server struct {
	ctx      context.Context
	source   Source
	document document

	answering sync.RWMutex // each request holds it for reading
	loading   sync.Mutex
	last      reading
}

// reading is what one load of the repository gave.
type reading struct {
	data    []byte
	tag     string
	err     error
	began   time.Time
	took    time.Duration
	expires time.Time
}

// restFactor holds the server to a fifth of the time, however many tabs ask: the agents need the machine more.
const restFactor = 4

// loadLimit ends a load that hangs, so that a later one gets its turn.
const loadLimit = 10 * time.Minute

// load reads the repository only when asked, so a server with no reader costs nothing.
func (s *server) load() reading {
	s.loading.Lock()
	defer s.loading.Unlock()
	if began := time.Now(); began.After(s.last.expires) {
		before := s.last.took
		s.last = reading{began: began}
		s.last.data, s.last.err = s.read()
		s.last.tag = `"` + digest(string(s.last.data)) + `"`
		s.last.took = time.Since(began)
		// One load that hung, or that filled the caches, says nothing of the next.
		s.last.expires = time.Now().Add(restFactor * min(s.last.took, before))
	}
	return s.last
}

func (s *server) read() ([]byte, error) {
	ctx, cancel := context.WithTimeout(s.ctx, loadLimit)
	defer cancel()
	content, err := s.source(ctx)
	// Gates turn the end of their time into findings.
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("reading the repository took over %.0f minutes, and was given up", loadLimit.Minutes())
	}
	if err != nil {
		return nil, err
	}
	return encode(content)
}

// guard keeps other sites out. One that points its own name at loopback still sends that name as the Host.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.answering.RLock()
		defer s.answering.RUnlock()
		header := w.Header()
		header.Set("Content-Security-Policy", s.document.policy+"; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			fail(w, http.StatusForbidden, errors.New("this server answers only to localhost and loopback addresses"))
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			header.Set("Allow", "GET, HEAD")
			fail(w, http.StatusMethodNotAllowed, errors.New("this server is read-only"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// page comes at once and with no data, which it then asks for: the first load may take a while.
func (s *server) page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, s.document.with([]byte("null"))) // a reader may leave
}

func (s *server) data(w http.ResponseWriter, r *http.Request) {
	seen := s.load()
	if seen.err != nil {
		fail(w, http.StatusServiceUnavailable, seen.err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("ETag", seen.tag)
	w.Header().Set("Age", fmt.Sprint(int(time.Since(seen.began).Seconds())))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(seen.data))
}

// pulse answers while a load is under way, so that the page can tell a slow server from one that has stopped.
func pulse(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

func debug(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("subsystem")
	if name == "" {
		answer(w, http.StatusOK, inspect.Contents{Subsystems: inspect.Names()})
		return
	}
	subsystem, err := inspect.Find(name)
	if err != nil {
		fail(w, http.StatusNotFound, err)
		return
	}
	state, err := subsystem.Load(r.Context())
	if err != nil {
		fail(w, http.StatusServiceUnavailable, err)
		return
	}
	answer(w, http.StatusOK, state)
}

func fail(w http.ResponseWriter, status int, err error) {
	answer(w, status, struct {
		Error string `json:"error"`
	}{err.Error()})
}

func answer(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = report.Object(w, value) // a reader may leave
}
