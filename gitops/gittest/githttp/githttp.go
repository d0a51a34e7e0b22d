// Package githttp serves real repositories over HTTP, for tests.
package githttp

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cgi"
	"os/exec"

	"gitgm/gitops/gittest"
)

// Handler answers git's smart HTTP protocol for the repositories under a folder.
func Handler(root string) http.Handler {
	git, _ := exec.LookPath("git")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// CGI cannot pass on a chunked body.
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		r.ContentLength = int64(len(body))
		r.TransferEncoding = nil
		backend := cgi.Handler{
			Path: git, Args: []string{"http-backend"}, Dir: root, Stderr: io.Discard,
			Env: append(gittest.Env(), "GIT_PROJECT_ROOT="+root, "GIT_HTTP_EXPORT_ALL=1", "GIT_PROTOCOL="+r.Header.Get("Git-Protocol")),
		}
		backend.ServeHTTP(w, r)
	})
}
