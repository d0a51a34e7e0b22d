package secret_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"gitgm/gates/secret"
)

func added(t testing.TB, path, before, after string) (secret.Match, bool) {
	t.Helper()
	match, found, err := secret.Added(path, strings.NewReader(before), strings.NewReader(after))
	if err != nil {
		t.Fatal(err)
	}
	return match, found
}

func TestLeaksAreFound(t *testing.T) {
	for _, leak := range leaks {
		t.Run(leak.path, func(t *testing.T) {
			t.Parallel()
			text := strings.Replace(leak.text, "§", leak.value, 1)
			wantLine := 1 + strings.Count(leak.text[:strings.Index(leak.text, "§")], "\n")
			match, found := added(t, leak.path, "", text)
			if !found || match.Line != wantLine {
				t.Errorf("%q: got %v, want line %d", text, match, wantLine)
			}
			_, found = added(t, leak.path, text, "\n"+text)
			if found {
				t.Errorf("%q counts though it only moved", text)
			}
			shown := secret.RedactFile(leak.path, text)
			showsPart := strings.Contains(shown, leak.value[:6]) || strings.Contains(shown, leak.value[len(leak.value)-6:])
			if showsPart || strings.Count(shown, "\n") != strings.Count(text, "\n") {
				t.Errorf("%q is shown as %q", text, shown)
			}
		})
	}
}

func TestOrdinaryFilesPass(t *testing.T) {
	for _, file := range ordinary {
		match, found, err := secret.Added(file.path, nil, strings.NewReader(file.text))
		if found || err != nil {
			t.Errorf("%s, %q: %v, %v", file.path, file.text, match, err)
		}
	}
}

func TestGeneratedValuesAreSeldomMissed(t *testing.T) {
	const tries = 500
	for _, form := range []struct {
		path, prefix, alphabet string
		length                 int
	}{
		{"a.yml", "password: ", base62, 16},
		{"a.yml", "password: ", base62 + "!@#$%^&*", 20},
		{"a.yml", "token: ", hex, 32},
		{"a.yml", "token: ", lower + digits, 24},
		{"a.md", "secret: ", base62 + "+/", 40},
		{"a.md", "secret: ", base62 + "-_", 43},
		{"a_test.go", "ghp" + "_", base62, 36},
		{"a.py", "AKIA", upper + "234567", 16},
		{"a.py", "AIza", base62 + "-_", 35},
		{"a.py", "hf" + "_", upper + lower, 34},
	} {
		var missed []string
		for seed := range uint64(tries) {
			text := form.prefix + madeUp(seed, form.alphabet, form.length)
			_, found := added(t, form.path, "", text)
			if !found {
				missed = append(missed, text)
			}
		}
		t.Logf("%s: %q and %d characters: %d of %d missed", form.path, form.prefix, form.length, len(missed), tries)
		if len(missed) > tries/100 {
			t.Errorf("missed in %s: %q", form.path, missed)
		}
	}
}

func TestOnlyWhatIsAddedCounts(t *testing.T) {
	for _, change := range []struct {
		path, before, after string
		line                int
	}{
		{"a.yml", "a: " + github, "a: " + github + "\npassword: " + seasonal, 2},
		{"a.yml", "password: " + human, "password: " + seasonal, 1},
		{"a.yml", "password: " + human, "db_password: '" + human + "'", 0},
		{"a.pem", privateKey(1, "\n"), privateKey(2, "\n"), 1},
		{"a.pem", privateKey(1, "\n"), privateKey(1, "\r\n  "), 0},
		{".env", "PORT=1\n", "PORT=2\n", 0},
		{".env", "PORT=1\n", "PORT=1\nDB_PASS=" + seasonal, 2},
		{".pgpass", "a:1:b:c:d\n", "# ours\na:1:b:c:d\ne:1:f:g:h\n", 3},
		{"release.jks", "\xfe\xed\x01", "\xfe\xed\x02", 1},
	} {
		match, _ := added(t, change.path, change.before, change.after)
		if match.Line != change.line {
			t.Errorf("%q after %q: got %v, want line %d", change.after, change.before, match, change.line)
		}
	}
}

func TestLargeFilesAreSearchedAcrossChunks(t *testing.T) {
	const chunk, margin = 512 << 10, 16 << 10
	for _, text := range []string{"password: " + seasonal, privateKey(1, "\n")} {
		for _, border := range []int{chunk, chunk + margin, 2*chunk - margin, 2 * chunk} {
			for _, offset := range []int{border - 14, border - 10, border - 4, border} {
				filler := strings.Repeat("1\n", offset/2)
				match, _ := added(t, "a.log", "", filler+text+"\n"+filler)
				if match.Line != offset/2+1 {
					t.Errorf("%q at byte %d: got %v", text, offset, match)
				}
			}
		}
	}
	_, found := added(t, "a.log", "", strings.Repeat("word ", chunk)+github)
	if !found {
		t.Error("the end of a long line is not searched")
	}
}

func TestUTF16IsSearched(t *testing.T) {
	for _, wide := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		text, err := wide.NewEncoder().String("[db]\r\npassword=" + seasonal + "\r\n")
		if err != nil {
			t.Fatal(err)
		}
		match, _ := added(t, "a.ini", "", text)
		if match.Line != 2 {
			t.Errorf("%v: got %v", wide, match)
		}
	}
}

func TestAFailedReadIsAnError(t *testing.T) {
	for _, pair := range [][2]io.Reader{
		{nil, iotest.ErrReader(io.ErrUnexpectedEOF)},
		{iotest.ErrReader(io.ErrUnexpectedEOF), strings.NewReader(github)},
	} {
		_, _, err := secret.Added("a.txt", pair[0], pair[1])
		if !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), "a.txt") {
			t.Errorf("got %v", err)
		}
	}
}

func TestIsSecretFile(t *testing.T) {
	for _, name := range strings.Fields(`.env api/.env.local prod.env .env~ .env.bak prod.env.old .env.swp #.env# .env.production.2 .ssh/id_rsa
		.ssh/.id_rsa.swp id_ed25519.bak certs/Client.P12 release.jks.orig terraform.tfstate.1735689600.backup kubeconfig .kube/config
		.kube/config.bak .pgpass .netrc~ .aws/credentials credentials(1).json config/credentials/production.key .docker/config.json`) {
		if !secret.IsSecretFile(name) {
			t.Errorf("%s passes", name)
		}
	}
	for _, name := range strings.Fields(`.env.example .env.example~ sample.env .env.d.ts .env.gpg id_rsa.pub env.go credentials.go kubeconfig.go
		config config.json .npmrc .envrc android/debug.keystore config/credentials.yml.enc`) {
		if secret.IsSecretFile(name) {
			t.Errorf("%s is held", name)
		}
	}
}

func BenchmarkAdded(b *testing.B) {
	text := strings.Repeat("func (s *Server) handle(w http.ResponseWriter, r *http.Request) {\n\ts.reply(w, s.users[r.URL.Path])\n}\n", 100) + ordinary[0].text
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		added(b, "server.go", "", text)
	}
}
