package ghapptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// call is a request that has passed the description, with what its token may do.
type call struct {
	*http.Request
	grant
	body   []byte
	header http.Header // of the reply
}

// handler returns a status, and a body or an error's message.
type handler func(call) (int, any)

func (g *GitHub) routes() map[string]handler {
	return map[string]handler{
		"POST /app/installations/{installation_id}/access_tokens":        g.createToken,
		"POST /app-manifests/{code}/conversions":                         g.convertManifest,
		"GET /repos/{owner}/{repo}/pulls":                                listPulls,
		"GET /repos/{owner}/{repo}/pulls/{pull_number}":                  getPull,
		"GET /repos/{owner}/{repo}/collaborators/{username}/permission":  getPermission,
		"GET /repos/{owner}/{repo}/commits/{ref}/check-runs":             listRuns,
		"POST /repos/{owner}/{repo}/check-runs":                          writeRun,
		"PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}":          writeRun,
		"GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs": listJobs,
		"POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun":         rerunJob,
	}
}

func (g *GitHub) serve(route string, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client was killed
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-GitHub-Enterprise-Version", "3.17.0")
		status, reply := g.answer(route, handle, call{Request: r, body: body, header: w.Header()})
		var text []byte
		if message, failed := reply.(string); failed {
			text, err = json.Marshal(object{"message": message})
		} else {
			text, err = g.contract.reply(route, status, reply)
		}
		if err != nil {
			g.t.Errorf("the stand-in departs from the description: %v", err)
		}
		w.WriteHeader(status)
		_, _ = w.Write(text)
	}
}

func (g *GitHub) answer(route string, handle handler, c call) (int, any) {
	if err := g.contract.checkRequest(route, c.Request, c.body); err != nil {
		g.t.Errorf("a request departs from the description: %v", err)
		return http.StatusUnprocessableEntity, err.Error()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.calls = append(g.calls, route)
	c.grant = g.tokens[bearer(c.Request)]
	if strings.Contains(route, " /repos/") {
		switch {
		case c.repo == nil || c.repo.uninstalled:
			return http.StatusUnauthorized, "Bad credentials"
		case c.repo.Name != c.PathValue("owner")+"/"+c.PathValue("repo"):
			return http.StatusNotFound, "Not Found"
		case c.Method == http.MethodGet:
		case !slices.Contains(c.writes, permissionFor(route)):
			return http.StatusForbidden, "Resource not accessible by integration"
		default:
			if err := g.charge(c.grant); err != nil {
				g.t.Errorf("%s breaks a rate limit: %v", route, err)
				return http.StatusForbidden, "You have exceeded a secondary rate limit"
			}
		}
	}
	var fault *Fault
	if g.fault != nil {
		fault = g.fault(route)
	}
	if fault == nil {
		return handle(c)
	}
	if fault.Late {
		handle(c)
	}
	for name, value := range fault.Header {
		c.header.Set(name, value)
	}
	return fault.Status, fault.Message
}

func permissionFor(route string) string {
	if strings.Contains(route, "/actions/") {
		return "actions"
	}
	return "checks"
}

func (g *GitHub) createToken(c call) (int, any) {
	if !isApp(c.Request) {
		return http.StatusUnauthorized, "A JSON web token could not be decoded"
	}
	var scope struct {
		Repositories []int64 `json:"repository_ids"`
	}
	if json.Unmarshal(c.body, &scope) != nil || len(scope.Repositories) != 1 {
		g.t.Errorf("a token must be for one repository, not %s", c.body)
	}
	for _, repo := range g.repos {
		if fmt.Sprint(repo.Installation) == c.PathValue("installation_id") && slices.Contains(scope.Repositories, repo.ID) && !repo.uninstalled {
			return http.StatusCreated, object{"token": g.issue(grant{repo: repo, app: AppID, writes: []string{"checks"}}), "expires_at": time.Now().Add(time.Hour).UTC().Format(time.RFC3339)}
		}
	}
	return http.StatusNotFound, "Not Found"
}

func (g *GitHub) convertManifest(c call) (int, any) {
	if c.PathValue("code") != ManifestCode {
		return http.StatusNotFound, "Not Found"
	}
	return http.StatusCreated, object{
		"id": AppID, "pem": string(PrivateKey()), "webhook_secret": WebhookSecret, "html_url": g.URL + "/github-apps/git-gm",
	}
}

// paged returns the page that a call asks for, and links the next.
func paged[T any](c call, all []T) []T {
	query := c.URL.Query()
	size, _ := strconv.Atoi(cmp.Or(query.Get("per_page"), "30"))
	page, _ := strconv.Atoi(cmp.Or(query.Get("page"), "1"))
	size = min(size, 100)
	if page*size < len(all) {
		query.Set("page", strconv.Itoa(page+1))
		c.header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, c.repo.github.URL, c.URL.Path, query.Encode()))
	}
	return all[min((page-1)*size, len(all)):min(page*size, len(all))]
}

func listPulls(c call) (int, any) {
	query := c.URL.Query()
	pulls := slices.DeleteFunc(slices.Collect(maps.Values(c.repo.pulls)), func(p *Pull) bool { return p.closed })
	slices.SortFunc(pulls, func(a, b *Pull) int {
		if query.Get("sort") == "updated" {
			return cmp.Compare(a.updated, b.updated)
		}
		return a.Number - b.Number
	})
	if query.Get("direction") != "asc" {
		slices.Reverse(pulls)
	}
	listed := []object{}
	for _, pull := range paged(c, pulls) {
		listed = append(listed, c.repo.describePull(pull))
	}
	return http.StatusOK, listed
}

func getPull(c call) (int, any) {
	number, _ := strconv.Atoi(c.PathValue("pull_number"))
	if pull := c.repo.pulls[number]; pull != nil {
		return http.StatusOK, c.repo.describePull(pull)
	}
	return http.StatusNotFound, "Not Found"
}

// Writer is the one user with write access. Any other may only read.
const Writer = "writer"

func getPermission(c call) (int, any) {
	if c.PathValue("username") == Writer {
		return http.StatusOK, object{"permission": "write", "role_name": "maintain"}
	}
	return http.StatusOK, object{"permission": "read", "role_name": "triage"}
}
