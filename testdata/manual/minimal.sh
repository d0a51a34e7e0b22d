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
