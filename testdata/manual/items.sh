git gm plan add users "Add the users table" --files 'db/**' --verify 'test -s db/users.sql'
git gm plan add seed "Seed the database" --files db/seed.sql
git gm plan add login "Add the login form" --files 'web/login/**' --blocked-by users
git gm plan add guide "Write the guide" --files 'guide/**'
git add .prd && git commit -qm "Plan the shop" && git push -q
