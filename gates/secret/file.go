package secret

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
	"gitgm/prd/lazy"
)

const credentialFile = "a file of credentials"

// Patterns match the end of a path, in lower case.
var (
	// opaqueFiles hold secrets with no name beside them, so each of their lines is one.
	opaqueFiles = strings.Fields(`*.p12 *.pfx *.jks *.jceks *.bks *.keystore *.keytab *.kdbx *.keychain *.keychain-db secring.gpg
		master.key credentials/*.key .pgpass pgpass.conf .htpasswd .vault-token .vault_pass .vault_pass.txt .vault-password .mylogin.cnf
		*.pk8 key.der *[._\-]key.der token.pickle`)
	secretFiles = strings.Fields(`.env .env[._\-]* *.env .dev.vars .dev.vars.* .secrets *.ppk
		id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk ssh_host_*_key
		.netrc _netrc .pypirc .git-credentials .my.cnf .s3cfg .boto .dockercfg .docker/config.json
		credentials credentials.json .credentials.json credentials.toml credentials.tfrc.json client_secret*.json application_default_credentials.json
		*_accesskeys.csv .codex/auth.json gh/hosts.yml kubeconfig *.kubeconfig kubeconfig.y*ml .kube/config *.tfstate *.tfstate.*
		.streamlit/secrets.toml .auth/*.json storagestate.json storage_state.json storage-state.json
		.bash_history .zsh_history .psql_history .mysql_history .rediscli_history`)
	// publicFiles are named like key stores, and are made to be shared.
	publicFiles = strings.Fields("debug.keystore *truststore* cacerts* *pub*.der")
	// blankFormWords mark a file that shows the form of such a one, reads it, or holds it encrypted.
	blankFormWords      = strings.Fields("example sample template tmpl tpl dist defaults schema enc encrypted sops")
	blankFormExtensions = strings.Fields(".age .asc .vault .j2 .md .ts .js .mjs .cjs .py .go .rb")
)

// backupMarks are what editors, tools and people add to the name of a copy.
var backupMarks = lazy.Pattern(`(?:[~#]|[._ -]+(?:bak|backup|bkp|old|orig|save|saved|sw[a-p]|tmp|copy|prev|\d+)| ?\(\d+\)|\.~\d+)+(\.json|\.csv|\.key)?$`)

// IsSecretFile reports whether a slash-separated path is named like a file of credentials, or a backup of one.
func IsSecretFile(file string) bool {
	return isNamedLike(secretFiles, file) || isNamedLike(opaqueFiles, file)
}

func isNamedLike(patterns []string, file string) bool {
	folder, name := path.Split(strings.ToLower(file))
	names := []string{name}
	original := strings.TrimPrefix(backupMarks().ReplaceAllString(name, "$1"), "#")
	if original != name {
		// Vim hides its copy behind a dot.
		names = append(names, original, strings.TrimPrefix(original, "."))
	}
	if !slices.ContainsFunc(names, func(name string) bool { return isListed(patterns, folder, name) }) {
		return false
	}
	isBlankForm := words.Share(wordsOf(name), blankFormWords) || hasAnySuffix(original, blankFormExtensions) || strings.HasSuffix(original, ".env.gpg")
	return !isBlankForm && !isListed(publicFiles, folder, original)
}

// isListed matches a file's name, and for a pattern with a slash its folder's name too.
func isListed(patterns []string, folder, name string) bool {
	withFolder := path.Base(folder) + "/" + name
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		subject := name
		if strings.Contains(pattern, "/") {
			subject = withFolder
		}
		matches, err := path.Match(pattern, subject)
		return err == nil && matches
	})
}

// bareSecrets finds the secrets that only the name of their file gives away.
func bareSecrets(file, text string) []span {
	if isNamedLike(opaqueFiles, file) {
		return filledLines(text)
	}
	// Such as secrets/db_password.txt and jwt.key.
	value := strings.TrimSpace(text)
	if value == "" || len(value) > longestValue || strings.ContainsAny(value, " \n") {
		return nil
	}
	only := setting{class: classOf(strings.TrimSuffix(path.Base(file), ".txt")), value: value}
	if only.class == ordinaryName || !only.isSecret(placeOf(file)) {
		return nil
	}
	return filledLines(text)
}

func filledLines(text string) []span {
	var spans []span
	start := 0
	for line := range strings.Lines(text) {
		filled := strings.TrimRight(line, " \t\r\n")
		if filled != "" && filled[0] != '#' {
			spans = append(spans, span{start, start + len(filled), credentialFile})
		}
		start += len(line)
	}
	return spans
}
