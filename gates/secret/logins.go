package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/prd/lazy"
)

// loginReach is how far a form of login is followed on each side of its keyword.
const loginReach = 400

// loginForm is a password that its position gives away, with no name beside it.
type loginForm struct {
	kind     string
	keywords string
	// pattern has the group "secret", and may have "user" and "host".
	pattern func() *regexp.Regexp
}

const (
	argument   = `["']?(?P<secret>[^\s"'\x60-][^\s"'\x60]*)`
	inURL      = "a password in a URL"
	inCommand  = "a password in a command"
	inDatabase = "a database password"
)

var loginForms = []loginForm{
	{inURL, "://", lazy.Pattern(`://(?P<user>[^\s/:"'<>]*):(?P<secret>[^\s/"'\x60]+)@(?P<host>[\w.${\[-]*)`)},
	{inURL, "://", lazy.Pattern(`(?:sql|postgres|mongodb|redis|amqp)[\w+]*://(?P<user>[\w.-]*):(?P<secret>[\w+=]*[A-Za-z][\w+=]*/[\w+/=]*)@(?P<host>[\w.-]+)`)},
	{"a token in a URL", "://", lazy.Pattern(`://(?P<secret>[\w-]{32,})@(?:github|gitlab|bitbucket|dev\.azure)\.`)},
	{inDatabase, "@tcp(", lazy.Pattern(`(?P<user>[\w.-]+):(?P<secret>[^\s"'\x60]+)@tcp\((?P<host>[\w.-]*)`)},
	{inDatabase, "jdbc:oracle sqlplus", lazy.Pattern(`(?:thin:|sqlplus +)(?P<user>\w+)/(?P<secret>[^\s@"']+)@/*(?P<host>[\w.-]*)`)},
	{inDatabase, "identified", lazy.Pattern(`(?i)identified (?:with \w+ )?by +['"](?P<secret>[^\s'"]+)`)},
	{inCommand, "curl http", lazy.Pattern(`\b(?:curl|https?) (?:.* )?(?:-[a-zA-Z]*u|--user|--proxy-user|-a|--auth)[ =]?["']?(?P<user>[^\s:"']*):(?P<secret>[^\s"'\x60]+)`)},
	{inCommand, "mysql mariadb", lazy.Pattern(`\b(?:mysql|mariadb)[\w-]* (?:[^|;&]* )?-p` + argument)},
	{inCommand, "sshpass login mongo", lazy.Pattern(`\b(?:sshpass|(?:docker|podman|az|oc|cf|registry) login|mongo\w*) (?:[^|;&]*? )??-p ?` + argument)},
	{inCommand, "echo", lazy.Pattern(`\becho (?:-n )?` + argument + `["']? *\|.*(?:--password-stdin|--with-token|sudo -S)`)},
	{inCommand, "redis-cli", lazy.Pattern(`\bredis-cli (?:[^|;&]* )?-a ` + argument)},
	{inCommand, "sqlcmd", lazy.Pattern(`\bsqlcmd (?:[^|;&]* )?-P ?` + argument)},
	{inCommand, "securestring", lazy.Pattern(`(?i)ConvertTo-SecureString (?:-String )?["'](?P<secret>[^\s"']+)`)},
	{inCommand, "chpasswd", lazy.Pattern(`\becho ["']?(?P<user>[\w.-]+):(?P<secret>[^\s"'\x60]+)["']? *\| *(?:sudo )?chpasswd`)},
	{inCommand, "ldap", lazy.Pattern(`\bldap[a-z]+ (?:[^|;&]* )?-w ` + argument)},
	{inCommand, "secret", lazy.Pattern(`\b(?:secret set|secretsmanager) [^|;&]* (?:--body|-b|--value|--secret-string)[ =]` + argument)},
	{inDatabase, "getconnection pdo( mysqli", lazy.Pattern(`(?:getConnection|PDO|mysqli(?:_connect)?)\([^,]+, *["'](?P<user>[^"']+)["'], *["'](?P<secret>[^\s"']+)["']`)},
	{"a password", "auth credential login", lazy.Pattern(`(?i)(?:auth ?= ?|basic_?auth|credentials?|\.login)\(["'](?P<user>[^"']+)["'], ?["'](?P<secret>[^\s"']+)["']\)`)},
}

// sampleHosts are labels of hosts that only a manual or a developer's own machine has.
var sampleHosts = strings.Fields("localhost 127 example test invalid host hostname domain yourdomain docker")

// loginIndex maps a keyword to a place in loginForms.
var loginIndex = sync.OnceValue(func() *keywordIndex[int] {
	index := newKeywordIndex[int]()
	for i, form := range loginForms {
		index.add(i, strings.Fields(form.keywords)...)
	}
	return index
})

func (p passage) logins() []span {
	var spans []span
	loginIndex().each(p.lower, func(at, i int) {
		form := loginForms[i]
		_, to := p.around(at, at, loginReach)
		from, _ := p.around(at, at, tokenReach)
		if form.keywords == "://" {
			from = at
			to = at + strings.IndexAny(p.text[at:to]+" ", " \"'")
		}
		if !containsAny(p.text[at:to], []string{"@", " -", `("`, `('`, ` '`, ` "`, "chpasswd"}) {
			return
		}
		for _, match := range form.pattern().FindAllStringSubmatchIndex(p.text[from:to], -1) {
			group := func(name string) string {
				n := form.pattern().SubexpIndex(name)
				if n < 0 {
					return ""
				}
				return p.text[from+match[2*n] : from+match[2*n+1]]
			}
			start := from + match[2*form.pattern().SubexpIndex("secret")]
			end := start + len(group("secret"))
			isCut := end == at+loginReach
			if !isCut && p.isRealLogin(group("user"), group("secret"), group("host")) {
				spans = append(spans, span{start, end, form.kind})
			}
		}
	})
	return spans
}

func (p passage) isRealLogin(user, password, host string) bool {
	found := gradeOf(password)
	labels := strings.Split(host, ".")
	isRemote := len(labels) > 1 && !slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(sampleHosts, label) })
	switch {
	case found == reference:
		return false
	case p.place == inMessage:
		return found > dummy || isRemote || host == ""
	case p.place.showsSamples():
		mayBeInUse := isRemote && p.place != inTest
		return found == random || found == chosen && mayBeInUse
	case password == user:
		return false
	case isRemote:
		return found >= word
	}
	return found >= chosen
}
