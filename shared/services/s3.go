package services

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"
)

// S3Server has one empty bucket.
type S3Server struct {
	// URL is the bucket's.
	URL, AccessKey, SecretKey string
}

// S3 starts an S3 server for one test.
func S3(t testing.TB) S3Server {
	t.Helper()
	port, err := freePort()
	must(t, err)
	dir, address := t.TempDir(), "127.0.0.1:"+port
	must(t, os.Mkdir(filepath.Join(dir, "testhand"), 0o700))
	s := S3Server{URL: "http://" + address + "/testhand", AccessKey: rand.Text(), SecretKey: rand.Text()}
	launchFor(t, []string{find(t, "rclone"), "serve", "s3", "--addr", address, "--auth-key", s.AccessKey + "," + s.SecretKey, dir}, listening(address))
	return s
}
