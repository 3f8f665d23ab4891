package services

import (
	"net"
	"testing"
)

// RedisServer is a Redis that keeps nothing on disk.
type RedisServer struct {
	// URL is like redis://127.0.0.1:PORT, and Address is its host and port.
	URL, Address string

	t    testing.TB
	kill func()
}

// Redis starts a Redis for one test.
func Redis(t testing.TB) *RedisServer {
	t.Helper()
	port, err := freePort()
	must(t, err)
	r := &RedisServer{URL: "redis://127.0.0.1:" + port, Address: "127.0.0.1:" + port, t: t, kill: func() {}}
	r.Restart()
	return r
}

// Kill ends Redis at once, and loses all that it held.
func (r *RedisServer) Kill() { r.kill() }

// Restart kills Redis if it is running, and starts an empty one on the same port.
func (r *RedisServer) Restart() {
	r.t.Helper()
	r.kill()
	host, port, _ := net.SplitHostPort(r.Address)
	command := []string{find(r.t, "redis-server"), "--bind", host, "--port", port, "--save", "", "--appendonly", "no"}
	r.kill = launchFor(r.t, command, listening(r.Address))
}
