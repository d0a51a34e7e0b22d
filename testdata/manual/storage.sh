# The waiver with --from needs its originals to exist.
mkdir server
echo "package server" >server/server.go
