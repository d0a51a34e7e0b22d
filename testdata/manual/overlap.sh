# Main renames a function after this lane has left it and added a call.
printf 'package api\n\nfunc ParseDate(text string) string { return text }\n' >api/dates.go
git add -A && git commit -qm "Parse dates"
git branch agent/report
printf 'package api\n\nfunc ParseDay(text string) string { return text }\n' >api/dates.go
git commit -qam "Rename ParseDate" && git push -q
git switch -q agent/report
printf 'package api\n\nvar today = ParseDate("today")\n' >api/today.go
