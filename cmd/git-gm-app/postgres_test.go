//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gitgm/ghapp/ghapptest"
	"gitgm/gitops/gittest"
)

// postgres is a server of the test's own, on a Unix socket in its folder.
type postgres struct {
	t          testing.TB
	dir        string
	attributes syscall.SysProcAttr
}

func startPostgres(t testing.TB) *postgres {
	programs, err := exec.Command("pg_config", "--bindir").Output()
	bin := strings.TrimSpace(string(programs))
	if _, missing := os.Stat(filepath.Join(bin, "initdb")); err != nil || missing != nil {
		gittest.Missing(t, "a PostgreSQL server that pg_config finds", errors.Join(err, missing))
	}
	// Not t.TempDir: a socket's path must be short, and another user may have to reach it.
	dir, err := os.MkdirTemp("/tmp", "gm-pg")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	p := &postgres{t: t, dir: dir}
	if nobody, err := user.Lookup("nobody"); err == nil && os.Geteuid() == 0 { // PostgreSQL does not run as root
		uid, _ := strconv.Atoi(nobody.Uid)
		p.attributes.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}
		_ = os.Chown(dir, uid, uid)
	}
	initdb := p.command(filepath.Join(bin, "initdb"), "-D", "data", "-U", "gm", "-A", "trust", "-E", "UTF8", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	p.run(p.command(filepath.Join(bin, "postgres"), "-D", "data", "-k", dir, "-h", "", "-p", "5432"), "ready to accept")
	return p
}

func (p *postgres) url() string { return "postgres://gm@/postgres?host=" + p.dir }

func (p *postgres) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = p.dir
	cmd.Env = []string{"LC_ALL=C"}
	cmd.SysProcAttr = &p.attributes
	return cmd
}

// run starts a server for as long as the test, and waits for its log to say that it is ready.
func (p *postgres) run(server *exec.Cmd, ready string) {
	var log output
	server.Stderr = &log
	if err := server.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = server.Process.Signal(syscall.SIGQUIT); _ = server.Wait() })
	eventually(p.t, server.Path, func() bool { return strings.Contains(log.String(), ready) })
}

// behindPgBouncer returns the URL of a pool that takes turns between two sessions.
func (p *postgres) behindPgBouncer() string {
	p.t.Helper()
	// Debian has it outside the PATH of most users.
	program, err := exec.LookPath("/usr/sbin/pgbouncer")
	if err != nil {
		program = gittest.Need(p.t, "pgbouncer")
	}
	settings := fmt.Sprintf(`[databases]
postgres = host=%s port=5432 user=gm
[pgbouncer]
unix_socket_dir = %[1]s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
`, p.dir)
	if err := os.WriteFile(filepath.Join(p.dir, "pgbouncer.ini"), []byte(settings), 0o644); err != nil {
		p.t.Fatal(err)
	}
	p.run(p.command(program, "pgbouncer.ini"), "process up")
	return p.url() + "&port=6432"
}

// The stand-in fails the test if the two write within a second of each other.
func TestReplicasBehindPgBouncerShareAnInstallationsPace(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	database := startPostgres(t).behindPgBouncer()
	repos := []*ghapptest.Repo{newRepo(github, 7, "team/shop"), newRepo(github, 7, "team/blog")}
	nodes := []*node{newNode(t, github, database), newNode(t, github, database)}
	for _, n := range nodes {
		n.process = start(t, github, n.env, "serve")
	}
	for i, n := range nodes {
		n.awaitAddresses()
		n.deliver(repos[i].Propose("one", "a", "1\n"))
	}
	eventually(t, "the queue to empty", nodes[0].idle)
	for i, n := range nodes {
		wantOneSet(t, repos[i])
		if strings.Contains(n.out.String(), "SQLSTATE") {
			t.Error("the database refused a statement")
		}
	}
}
