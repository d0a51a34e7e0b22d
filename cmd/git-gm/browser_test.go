//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// WebDriver's names for keys.
const (
	keyEnter  = "\ue007"
	keyEscape = "\ue00c"
	keyRight  = "\ue014"
)

// patience is how long a test waits for what should happen at once, on a busy machine.
const patience = time.Minute

// browser is a headless Chromium, driven through chromedriver.
type browser struct {
	t       *testing.T
	session string
}

// startAndRead starts a program that runs until the test ends, and returns the first match in its output.
func startAndRead(t *testing.T, cmd *exec.Cmd, pattern string) string {
	t.Helper()
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			return match[1]
		}
	}
	t.Fatalf("%s never printed %s", cmd, pattern)
	return ""
}

func startBrowser(t *testing.T) browser {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--window-size=1200,700", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	options := map[string]any{"binary": gittest.Need(t, "chromium"), "args": args}
	port := startAndRead(t, exec.Command(gittest.Need(t, "chromedriver"), "--port=0"), `successfully on port (\d+)`)
	b := browser{t, "http://127.0.0.1:" + port + "/session"}
	var started struct{ SessionID string }
	b.call("", map[string]any{"capabilities": map[string]any{"alwaysMatch": map[string]any{"goog:chromeOptions": options}}}, &started)
	b.session += "/" + started.SessionID
	t.Cleanup(func() { request(t, http.MethodDelete, b.session, nil) })
	return b
}

// request sends pairs of header names and values with a body, and reads the whole answer.
func request(t *testing.T, method, url string, body []byte, headers ...string) (status int, header http.Header, text string) {
	t.Helper()
	req, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(content)
}

func (b browser) call(path string, params map[string]any, result any) {
	b.t.Helper()
	body, _ := json.Marshal(params)
	status, _, text := request(b.t, http.MethodPost, b.session+path, body)
	if err := json.Unmarshal([]byte(text), &struct{ Value any }{result}); err != nil || status != http.StatusOK {
		b.t.Fatalf("%s %s: %v\n%s", path, body, err, text)
	}
}

func (b browser) open(url string) { b.call("/url", map[string]any{"url": url}, nil) }

// resize sets the size of the page, which may be less than that of a window.
func (b browser) resize(width, height int) {
	size := map[string]any{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}
	b.call("/goog/cdp/execute", map[string]any{"cmd": "Emulation.setDeviceMetricsOverride", "params": size}, nil)
}

// eval returns an expression's value as text. In it, $ finds an element, and $$ lists all.
func (b browser) eval(expression string) (value string) {
	b.t.Helper()
	script := "const $ = (selector) => document.querySelector(selector), $$ = (selector) => [...document.querySelectorAll(selector)]; return String(" + expression + ")"
	b.call("/execute/sync", map[string]any{"script": script, "args": []string{}}, &value)
	return value
}

// await waits until an expression's value holds every one of some texts.
func (b browser) await(expression string, wants ...string) {
	b.t.Helper()
	deadline := time.Now().Add(patience)
	for _, want := range wants {
		for got := b.eval(expression); !strings.Contains(got, want); got = b.eval(expression) {
			if time.Now().After(deadline) {
				b.t.Fatalf("%s lacks %q:\n%s\n%v", expression, want, got, b.complaints())
			}
			time.Sleep(100 * time.Millisecond)
		}
	}
}

func (b browser) click(selector string) { b.clickAt(selector, 0, 0) }

// clickAt clicks some pixels from the middle of an element.
func (b browser) clickAt(selector string, x, y int) {
	b.t.Helper()
	// A key that changes the view returns before the view is drawn.
	b.await(fmt.Sprintf("$(%q) !== null", selector), "true")
	var found map[string]string
	b.call("/element", map[string]any{"using": "css selector", "value": selector}, &found)
	b.call("/execute/sync", map[string]any{"script": "arguments[0].scrollIntoView({block: 'center'})", "args": []any{found}}, nil)
	b.act("pointer", []map[string]any{
		{"type": "pointerMove", "origin": found, "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

func (b browser) press(keys string) {
	b.t.Helper()
	var strokes []map[string]any
	for _, key := range keys {
		strokes = append(strokes, map[string]any{"type": "keyDown", "value": string(key)}, map[string]any{"type": "keyUp", "value": string(key)})
	}
	b.act("key", strokes)
}

func (b browser) act(device string, actions []map[string]any) {
	b.t.Helper()
	b.call("/actions", map[string]any{"actions": []any{map[string]any{"type": device, "id": device, "actions": actions}}}, nil)
}

// complaints returns the console's warnings and errors since the last call.
func (b browser) complaints() (entries []struct{ Message string }) {
	b.call("/se/log", map[string]any{"type": "browser"}, &entries)
	return entries
}
