# One lane with a helper to find, and a loop that the standard library has.
git switch -qc agent/cart
mkdir shop
cat >shop/has.go <<'GO'
package shop

func known(names []string, name string) bool {
	for _, each := range names {
		if each == name {
			return true
		}
	}
	return false
}
GO
mkdir clock
cat >clock/span.go <<'GO'
package clock

func ParseDuration(text string) (time.Duration, error) {
	if days, ok := strings.CutSuffix(text, "d"); ok {
		hours, err := time.ParseDuration(days + "h")
		return 24 * hours, err
	}
	return time.ParseDuration(text)
}

// readTimeout parses a setting as a duration.
func readTimeout(name string) time.Duration {
	span, _ := ParseDuration(os.Getenv(name))
	return span
}
GO
