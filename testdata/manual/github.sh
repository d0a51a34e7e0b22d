cd ../auth
git add -A
git commit -qm "Wait longer for logins"
