git gm plan add users "Add the users table" --files 'db/**'
git gm plan add seed "Seed the database" --files db/seed.sql
git gm plan add docs "Write the guide" --files 'guide/**'
