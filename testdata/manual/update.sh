git merge -q --squash agent/limits
git commit -qm "Cut slow requests off"
git push -q
