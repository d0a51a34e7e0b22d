. "$1/testdata/manual/claims.sh"
