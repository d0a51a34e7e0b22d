package api

import "testing"

// No request is made: this is only the choice of an address.
func TestACloneURLCountsOnlyOnGitHubsHost(t *testing.T) {
	for _, c := range []struct {
		site, offer string
		taken       bool
	}{
		{"https://git.test", "https://git.test:8443/scm/shop.git", true},
		{"http://localhost:1", "http://127.0.0.1:2/shop.git", true},
		{"https://git.test", "https://git.test.other.test/shop.git", false},
		{"https://git.test", "https://git.test@other.test/shop.git", false},
		{"https://git.test", "http://git.test/shop.git", false},
		{"https://git.test", "https://127.0.0.1/shop.git", false},
		{"http://localhost:1", "file:///shop.git", false},
		{"http://localhost:1", "--upload-pack=x", false},
	} {
		host, err := NewHost(Config{WebURL: c.site})
		if err != nil {
			t.Fatal(err)
		}
		repo := host.Repo(1, 1, "team/shop")
		want := c.site + "/team/shop.git"
		repo.OfferCloneURL(c.offer)
		if c.taken {
			want = c.offer
		}
		if repo.CloneURL() != want {
			t.Errorf("%+v gives %s", c, repo.CloneURL())
		}
	}
}
