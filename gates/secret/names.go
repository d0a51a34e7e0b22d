package secret

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
)

// nameClass is what the name of a setting says of its value.
type nameClass int

const (
	ordinaryName nameClass = iota
	// keyName is such as MAPS_KEY: often a credential, and often the key of a table.
	keyName
	tokenName
	passwordName
)

// nameKeywords has a part of each name below.
var nameKeywords = strings.Fields("pass pw secret token key auth cred cookie bearer jwt psk _pat")

var (
	passwordEndings = strings.Fields("password passwd passphrase requirepass masterauth storepass keypass sshpass dbpass secret")
	passwordWords   = strings.Fields("pass pwd pw psk")
	tokenEndings    = strings.Fields(`token apikey accesskey secretkey privatekey signingkey encryptionkey masterkey accountkey authkey appkey
		licensekey clientkey sharedkey subscriptionkey authorization authident credential credentials bearer`)
	tokenWords = strings.Fields("auth creds pat jwt")
	keyWords   = strings.Fields("key cookie keys tokens secrets passwords")

	// nameQualifiers may follow the word that counts, as in DB_PASSWORD_PROD.
	nameQualifiers = strings.Fields("prod production live staging stage dev old new base data value string plain plaintext b v raw backup primary secondary")
	// openWords anywhere in a name say that its value is no secret.
	openWords = strings.Fields("public pub publishable anon example dummy fake mock sample invalid wrong hashed encrypted csrf xsrf authenticity existing")
	// openTokens stand before "token" or "key" where that is a cursor, a part of a text or an index.
	openTokens = strings.Fields(`page next continuation sync pagination cursor idempotency cache primary foreign partition sort row object storage
		site search ssh host gpg signature verification translation message record item dedup lookup index hash unique project issue websocket socket
		kms recv resource`)
)

func classOf(name string) nameClass {
	parts := wordsOf(name)
	for len(parts) > 1 && isQualifier(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 || words.Share(parts, openWords) {
		return ordinaryName
	}
	last := parts[len(parts)-1]
	joined := strings.Join(parts, "")
	switch {
	case name == "PWD" || strings.HasSuffix(name, "OLDPWD"):
		return ordinaryName
	case hasAnySuffix(joined, passwordEndings), slices.Contains(passwordWords, last):
		return passwordName
	case len(parts) > 1 && slices.Contains(openTokens, parts[len(parts)-2]):
		return ordinaryName
	case hasAnySuffix(joined, tokenEndings), slices.Contains(tokenWords, last):
		return tokenName
	case name == "KEY", slices.Contains(keyWords, last) && joined != "key" && joined != "keys":
		return keyName
	}
	return ordinaryName
}

func isQualifier(word string) bool {
	return isDigit(word[0]) || slices.Contains(nameQualifiers, word)
}
