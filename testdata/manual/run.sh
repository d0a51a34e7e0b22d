. "$1/testdata/manual/items.sh"
cat >../agent.sh <<'END'
case $GM_ITEM in
users) mkdir -p db && echo 'create table users (id int);' >db/users.sql ;;
seed) echo 'insert into users values (1);' >db/seed.sql ;;
login) mkdir -p web/login && echo '<form></form>' >web/login/form.html ;;
guide) mkdir -p guide && echo '# The guide' >guide/index.md ;;
esac
echo '## TASK COMPLETE'
END
