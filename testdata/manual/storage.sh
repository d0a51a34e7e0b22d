cd ../auth
