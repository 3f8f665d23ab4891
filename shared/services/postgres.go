package services

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// cluster serves all the tests of a binary, since making one takes about a second.
var cluster struct {
	once  sync.Once
	url   func(database string) string
	err   error
	dir   string
	start func() error
	// stops are never called. Holding them keeps the collector from closing their keepers' input.
	stops []func()
}

// Postgres returns the URL of an empty database that only this test uses.
func Postgres(t testing.TB) string {
	t.Helper()
	initdb := find(t, "initdb")
	cluster.once.Do(func() { cluster.err = startCluster(initdb) })
	must(t, cluster.err)
	name := "test_" + strings.ToLower(rand.Text())
	must(t, administer(t.Context(), "CREATE DATABASE "+name))
	return cluster.url(name)
}

func administer(ctx context.Context, statement string) error {
	conn, err := pgx.Connect(ctx, cluster.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx) //nolint:errcheck // The statement's result is what counts.
	_, err = conn.Exec(ctx, statement)
	return err
}

func startCluster(initdb string) error {
	port, err := freePort()
	if err != nil {
		return err
	}
	cluster.url = func(database string) string {
		return fmt.Sprintf("postgres://testhand@127.0.0.1:%s/%s?sslmode=disable", port, database)
	}
	dir, err := os.MkdirTemp("", "testhand-service-")
	if err != nil {
		return err
	}
	unprivileged, err := handOver(dir)
	if err != nil {
		return err
	}
	setUp := exec.Command(initdb, "-D", "data", "-U", "testhand", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	setUp.Dir = dir
	unprivileged(setUp)
	if output, err := setUp.CombinedOutput(); err != nil {
		_ = os.RemoveAll(dir)
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	command := []string{
		filepath.Join(filepath.Dir(initdb), "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "",
		"-c", "fsync=off", "-c", "full_page_writes=off", "-c", "max_connections=300",
	}
	cluster.dir, cluster.start = dir, func() error {
		stop, err := launch(dir, "QUIT", command, unprivileged, func(ctx context.Context) error { return administer(ctx, "SELECT 1") })
		cluster.stops = append(cluster.stops, stop)
		return err
	}
	return cluster.start()
}

// RestartPostgres stops PostgreSQL for a while, for all the tests of the binary.
func RestartPostgres(t testing.TB, away time.Duration) {
	t.Helper()
	file := filepath.Join(cluster.dir, "data", "postmaster.pid")
	text, err := os.ReadFile(file)
	must(t, err)
	pid, _, _ := strings.Cut(string(text), "\n")
	must(t, exec.Command("/bin/sh", "-c", `kill -INT "$0"`, pid).Run())
	for began := time.Now(); err == nil && time.Since(began) < startLimit; _, err = os.Stat(file) {
		time.Sleep(20 * time.Millisecond)
	}
	time.Sleep(away)
	must(t, cluster.start())
}
