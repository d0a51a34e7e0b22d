#!/bin/sh
# Copies the three bases that the cases are labelled against into the folder $1,
# from the Go 1.26, Python 3.11 and npm 11 on PATH.
set -eu
out=${1:?usage: bases.sh FOLDER}

# copy FROM TO FIND-TESTS...
copy() {
	from=$1 to=$out/$2
	shift 2
	mkdir -p "$to"
	(cd "$from" && find . -type f "$@" | tar -cf - -T -) | tar -xf - -C "$to"
}

npm=$(npm root -g)/npm
copy "$(go env GOROOT)/src/cmd/go/internal" go -name '*.go' ! -name '*_test.go' ! -path '*/testdata/*'
copy "$(python3.11 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" python -name '*.py' ! -path '*/site-packages/*'
copy "$npm/lib" js/lib -name '*.js'
copy "$npm/node_modules/@npmcli" js/npmcli -name '*.js'
