package services

import (
	"errors"
	"os/exec"
)

func handOver(string) (func(*exec.Cmd), error) {
	return nil, errors.New("the tests start PostgreSQL only on Unix")
}
