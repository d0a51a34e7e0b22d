// Package ghapptest is a stand-in for GitHub, on loopback. It serves real git
// over HTTP, and holds every request, reply and webhook payload to GitHub's
// published OpenAPI description, which it gets with npm on first use.
package ghapptest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"gitgm/gitops/gittest"
	"gitgm/gitops/gittest/githttp"
)

// The App that the stand-in knows.
const (
	AppID         = 4242
	WebhookSecret = "stand-in-webhook-secret"
	// ManifestCode is the code that ends the manifest flow.
	ManifestCode = "stand-in-code"
	// TokenPrefix starts every token, so that a test can search for a leak.
	TokenPrefix = "ghs_standin"

	actionsAppID = 15368
)

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// PrivateKey returns the App's key, in PEM form.
func PrivateKey() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())})
}

// GitHub is one stand-in, laid out like an Enterprise Server. A breach of the description or of a rate limit fails the test.
type GitHub struct {
	URL string
	// Clock is the time by which it holds writes to GitHub's limits.
	Clock Clock

	t        testing.TB
	contract *contract

	mu     sync.Mutex
	repos  []*Repo
	tokens map[string]grant
	writes map[payer][]time.Time
	calls  []string
	fault  func(route string) *Fault
	serial int64
}

// grant is what a token may do.
type grant struct {
	repo *Repo
	app  int64
	// writes are the permissions in which it may write.
	writes []string
}

// Fault is a failure in place of a reply.
type Fault struct {
	Status  int
	Header  map[string]string
	Message string
	// Late lets the request take effect first.
	Late bool
}

// New starts a stand-in. With no cached description and no way to get it, it skips the test, except in CI.
func New(t testing.TB) *GitHub {
	t.Helper()
	contract, err := loadContract()
	if errors.Is(err, errNoNPM) {
		gittest.Missing(t, "npm and its registry", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	g := &GitHub{t: t, contract: contract, tokens: map[string]grant{}, writes: map[payer][]time.Time{}}
	mux := http.NewServeMux()
	for route, handle := range g.routes() {
		mux.Handle(strings.Replace(route, " ", " /api/v3", 1), g.serve(route, handle))
	}
	mux.HandleFunc(clockRoute, g.Clock.serve)
	mux.HandleFunc("/", g.serveGit)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	g.URL = server.URL
	return g
}

// Fail has a function pick the API's requests that fail. A route looks like "GET /repos/{owner}/{repo}/pulls".
func (g *GitHub) Fail(fault func(route string) *Fault) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.fault = fault
}

// Calls returns the routes of the API's requests since it was last called.
func (g *GitHub) Calls() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	calls := g.calls
	g.calls = nil
	return calls
}

// ExpireTokens ends every token given out so far.
func (g *GitHub) ExpireTokens() {
	g.mu.Lock()
	defer g.mu.Unlock()
	clear(g.tokens)
}

func (g *GitHub) nextID() int64 {
	g.serial++
	return g.serial
}

func (g *GitHub) issue(to grant) string {
	token := TokenPrefix + rand.Text()
	g.tokens[token] = to
	return token
}

// isApp reports whether a request carries a fresh JWT of the App.
func isApp(r *http.Request) bool {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(bearer(r), &claims, func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil }, jwt.WithValidMethods([]string{"RS256"}))
	expiresSoon := claims.ExpiresAt != nil && time.Until(claims.ExpiresAt.Time) <= 10*time.Minute
	return err == nil && claims.Issuer == "4242" && expiresSoon
}

func bearer(r *http.Request) string {
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token
}

func (g *GitHub) serveGit(w http.ResponseWriter, r *http.Request) {
	name, rest, isGit := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), ".git/")
	if !isGit {
		g.t.Errorf("the stand-in has no %s %s", r.Method, r.URL)
		http.NotFound(w, r)
		return
	}
	_, token, _ := r.BasicAuth()
	g.mu.Lock()
	repo := g.tokens[token].repo
	permitted := repo != nil && repo.Name == name && !repo.uninstalled
	g.mu.Unlock()
	switch {
	case repo == nil:
		w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
		w.WriteHeader(http.StatusUnauthorized)
	case !permitted:
		http.NotFound(w, r)
	default:
		r.URL.Path = "/.git/" + rest
		githttp.Handler(repo.Dir).ServeHTTP(w, r)
	}
}
