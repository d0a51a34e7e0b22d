package secret

import "testing"

func TestIsSecretFile(t *testing.T) {
	for name, want := range map[string]bool{
		".env": true, "api/.env.local": true, "prod.env": true, ".ssh/id_rsa": true, "certs/Client.P12": true,
		".env.example": false, "sample.env": false, "id_rsa.pub": false, "env.go": false, "credentials.go": false,
	} {
		if IsSecretFile(name) != want {
			t.Errorf("IsSecretFile(%q) is not %v", name, want)
		}
	}
}

func TestAddedSecrets(t *testing.T) {
	const begin, end = "-----BEGIN RSA PRIVATE" + " KEY-----", "-----END RSA PRIVATE" + " KEY-----"
	const key, token = begin + "\nMIIEow\n" + end + "\n", "ghp" + "_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	for _, c := range []struct {
		before, after string
		want          bool
	}{
		{"", key, true},
		{"", `{"private_key": "` + begin + `\nMIIEow\n` + end + `\n"}`, true},
		{key, key + "a remark", false},
		{"", `const begin, end = "` + begin + `", "` + end + `"`, false},
		{"", `token = "` + token + `"`, true},
		{token, "# moved\n" + token, false},
		{"", "export TOKEN=ghp" + "_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", false},
		{"", "npm_config_registry=x password = input()", false},
	} {
		_, found := AddedToken([]byte(c.before), []byte(c.after))
		if got := found || AddedKey([]byte(c.before), []byte(c.after)); got != c.want {
			t.Errorf("%q after %q: got %v", c.after, c.before, got)
		}
	}
}
