# This lane has copied a helper, and changed a line that another lane changed first.
cd ../auth
