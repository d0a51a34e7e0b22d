package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gitgm/gates/internal/code/words"
	"gitgm/prd/lazy"
)

// grade is how much a value looks like a real credential.
type grade int

const (
	// reference stands for a value that is elsewhere: a variable, a path, code or a blank to fill in.
	reference grade = iota
	// dummy is such as "changeme" and "password123".
	dummy
	// word is such as "swordfish", which may as well be a label or a name.
	word
	// chosen is what a person makes up, such as "Summer2024!".
	chosen
	// random is what a program makes up.
	random
)

var (
	// referenceForms cover variables and templates, paths and addresses, code, encrypted and hashed values, and versions.
	referenceForms = lazy.Pattern(`^(?:\$[({]|\$[A-Z_][A-Z0-9_]*(?:$|\W)|\$[a-z_][a-zA-Z_]*\d*(?:$|[^\w!@#$%^&*])|\$\d$|[<{\[(]|%[a-zA-Z(]\)?$|%\(|%\w+%|[@_]{1,2}[A-Za-z_.]+[@_]{1,2}$|#[{\[]|![A-Za-z]+$|[*&:@\\][A-Za-z_][\w.:/-]*$)` +
		`|\$\{|\{\{|\{\w*\}|<[\w -]+>|%[sv](?:$|\W)|\\u[[:xdigit:]]{4}|^[+.][\w.]+[+.]$|\.\.\.|…|\*\*\*|•` +
		`|^(?:~|\.{1,2}|[A-Z]:)[/\\]|^/(?:[a-z._-]{3,}|Users)(?:/|$)|^[a-z][a-z0-9+]*://|^(?:arn|urn|env|file|vault|secret|ref|encrypted|sha\d+):|^projects/|^[A-Z]+(?:_[A-Z]+\d?)+$` +
		`|^[A-Za-z_][\w/-]*\.(?:json|ya?ml|txt|pem|key|[jt]sx?|go|py|rb|html|md|png|svg|age|gpg)(?::\d+)*$` +
		`|^[a-zA-Z_]+\d{0,2}(?:(?:\??\.|::|->)[A-Za-z_$][A-Za-z_-]*\d{0,3}[A-Za-z_-]*)+[!?]?$|^[A-Za-z_][\w.:]*[(\[](?:$|[\w.,$&*()\[\]-]*[)\](,]$|[a-z_.]+$)` +
		`|^(?:ENC[\[(]|\$(?:2[abxy]|argon2\w*|apr1|pbkdf2[\w-]*|scrypt|[156y])\$|pbkdf2[_:]|AgA|AgB|AgC|sha\d+-)` +
		`|^[\^~>=<v]*\d+\.[\dx*]+|^\d{4}-\d\d-\d\d|^0x[[:xdigit:]]{40}$|^\w[\w.+-]*@[a-z][\w-]*(?:\.[a-z]{2,})+$`)

	// publicKey starts the keys that Stripe, Clerk, PostHog, Mapbox and Supabase issue for browsers.
	publicKey = lazy.Pattern(`^(?:pk_(?:live|test)_|phc_|pk\.eyJ|sb_publishable_)`)
	// foreignWord has only letters, and one of them is not English.
	foreignWord = lazy.Pattern(`^[\pL-]*[^\x00-\x7f][\pL-]*$`)

	// sampleMarks are long enough not to turn up in a random value by chance. One starts the key of Azure's storage emulator.
	sampleMarks = strings.Fields("example sample dummy placeholder redacted changeme changeit changethis replace django-insecure xxxxx 00000000 notreal password123 eby8vdm02xnocq your_ your- _here -here")
	// sampleWords mark a value as made up when they are a whole word of it.
	sampleWords = strings.Fields(`test testing fake mock your my change dev development local demo insecure unsafe foo bar baz todo xxx not
		invalid wrong bad some default ci filtered masked hidden removed`)
	// stockWords make a dummy when a value has no others.
	stockWords = strings.Fields(`password passwd pass passphrase pa word pw pwd p ssw passw rd secret supersecret topsecret mysecret mypassword mysecretpassword admin root user
		guest postgres mysql redis minio minioadmin db app key token api access client new old strong secure true false null none nil
		abc qwerty s cr t cret 0 1 2 3 12 123 1234 12345 123456 12345678 456 789`)
)

func gradeOf(value string) grade {
	if !isText(value) || referenceForms().MatchString(value) {
		return reference
	}
	// Kubernetes and basic authentication keep a password in base64.
	decoded, ok := decodeText(value)
	hasBase64Length := len(value)%4 == 0 && len(value) >= 8
	if ok && hasBase64Length && utf8.RuneCountInString(decoded) == len(decoded) {
		return gradeOfEncoded(strings.TrimSpace(decoded))
	}
	switch {
	case isMarkedAsSample(value), isPublicWebToken(value), publicKey().MatchString(value):
		return dummy
	case foreignWord().MatchString(value):
		return word
	case strings.ContainsAny(value, " \t"):
		return gradeOfPhrase(value)
	case isRandom(value) && !isPatterned(value):
		return random
	case isDummy(value):
		return dummy
	case isChosen(value):
		return chosen
	}
	return word
}

// gradeOfEncoded counts a chosen password as random: nobody types base64 as a placeholder.
func gradeOfEncoded(decoded string) grade {
	password := decoded[strings.IndexByte(decoded, ':')+1:]
	found := gradeOf(password)
	if found == chosen || strings.HasPrefix(decoded, "{") && len(decoded) > 40 {
		return random
	}
	return max(found, dummy)
}

// appPassword is the form in which Google shows a password for mail programs.
var appPassword = lazy.Pattern(`^(?:[a-z]{4} ){3}[a-z]{4}$`)

func gradeOfPhrase(value string) grade {
	if appPassword().MatchString(value) && isRandom(strings.ReplaceAll(value, " ", "")) {
		return chosen
	}
	return word
}

func isMarkedAsSample(value string) bool {
	return containsAny(strings.ToLower(value), sampleMarks)
}

func isDummy(value string) bool {
	parts := wordsOf(value)
	isOwnWord := func(word string) bool { return !slices.Contains(stockWords, word) }
	if words.Share(parts, sampleWords) || !slices.ContainsFunc(parts, isOwnWord) {
		return true
	}
	return isTyped(value) && isRandom(value)
}

// isChosen wants what password rules ask for: some length, and digits or signs among the letters.
func isChosen(value string) bool {
	letters := count(value, isLetter)
	digits := count(value, isDigit)
	signs := count(strings.Trim(value, "!?:*"), func(c byte) bool { return strings.IndexByte("!@#$%^&*+?", c) >= 0 })
	isJoinedWords := nameChars.holdsAll(value) && strings.ContainsAny(value, "_-")
	isIdentifier := isJoinedWords && digits < 4 && !hasBothCases(value)
	meetsRules := len(value) >= 8 && letters >= 3 && digits+signs > 0
	return meetsRules && !isIdentifier
}

// isRandom reports whether a value is long, and is mostly not words or numbers.
func isRandom(value string) bool {
	var inWords, loose, digits, numbers int
	all := pieces(value)
	for _, piece := range all {
		switch {
		case isDigit(piece[0]):
			digits += len(piece)
			numbers++
		case isPronounceable(piece) && (count(piece, isLower) > 0 || isInCapitalName(value, piece)):
			inWords += len(piece)
		default:
			loose += len(piece)
		}
	}
	longest := 0
	eachRun(value, unbrokenChars, 1, func(start, end int) { longest = max(longest, end-start) })
	isChoppedUp := numbers >= 4 || len(all) >= 12
	isNoisy := inWords < loose+digits || isChoppedUp && inWords < 2*(loose+digits)
	// A long word with few vowels is still a word.
	mayBeWords := longest < 16 && digits == 0 && count(value, isUpper) == 0
	isLong := len(value) >= 14 && longest >= 10 && loose >= 4
	return isLong && isNoisy && !mayBeWords
}

func isInCapitalName(value, piece string) bool {
	return containsAny(value, []string{piece + "_", piece + "-", "_" + piece, "-" + piece})
}

// unbrokenChars leave out what joins the words of a name or a path.
var unbrokenChars = alphanumericAnd("+=!@#$%^&*()?~")

func isPronounceable(piece string) bool {
	piece = strings.ToLower(piece)
	vowels := 0
	consonantsInRow := 0
	for _, c := range piece {
		consonantsInRow++
		if strings.ContainsRune("aeiouy", c) {
			vowels++
			consonantsInRow = 0
		}
		if consonantsInRow > 4 {
			return false
		}
	}
	isHex := strings.Trim(piece, "abcdef") == ""
	hasUsualLetters := vowels*5 >= len(piece) && count(piece, isRareLetter)*4 < len(piece)
	return len(piece) >= 3 && hasUsualLetters && !isHex
}

func isRareLetter(c byte) bool { return c == 'j' || c == 'q' || c == 'z' }

var typedRuns = strings.Fields("abc123 123abc 123456 abcdefg deadbeef qwerty")

// isTyped knows what people type for a random value: the alphabet, a count, or one part again and again.
func isTyped(value string) bool {
	value = strings.ToLower(value)
	parts := map[string]bool{}
	for i := 0; i+4 <= len(value); i++ {
		parts[value[i:i+4]] = true
	}
	repeats := len(parts)*3 < (len(value)-3)*2
	return repeats || containsAny(value, typedRuns)
}

// isPatterned also knows the alphabet and a count mixed together, as in "a1b2c3d4e5f6".
func isPatterned(value string) bool {
	value = strings.ToLower(value)
	var letters, digits []byte
	for i := range len(value) {
		switch {
		case isLetter(value[i]):
			letters = append(letters, value[i])
		case isDigit(value[i]):
			digits = append(digits, value[i])
		}
	}
	return isTyped(value) || longestAscent(letters) >= 6 || longestAscent(digits) >= 7
}

// longestAscent is the length of the longest stretch such as "cdef" or "3456".
func longestAscent(chars []byte) int {
	longest := 0
	length := 0
	for i, c := range chars {
		if i == 0 || c != chars[i-1]+1 {
			length = 0
		}
		length++
		longest = max(longest, length)
	}
	return longest
}
