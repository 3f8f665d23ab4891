package cli

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"testhand/agent/secret"
	"testhand/demo"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

const (
	demoCredential  = "shopper"
	anyLoopbackPort = "127.0.0.1:0"
)

// demoBugs refuses, under the flag's name, a bug that the shop cannot have.
func demoBugs(flag string, names []string) (bugs []demo.Bug, err error) {
	for _, name := range names {
		if !slices.ContainsFunc(demo.Bugs(), func(info demo.BugInfo) bool { return string(info.Bug) == name }) {
			list := "the shop's bugs are:"
			for _, info := range demo.Bugs() {
				list += fmt.Sprintf("\n  %-20s %s", info.Bug, info.Description)
			}
			return nil, fmt.Errorf("%s %s: %s", flag, name, list)
		}
		bugs = append(bugs, demo.Bug(name))
	}
	return bugs, nil
}

func demoCases(goals bool) ([]testcase.Case, error) {
	name, text := "cases.csv", demo.Cases
	if goals {
		name, text = "goals.csv", demo.Goals
	}
	read, err := casefile.Parse("demo/"+name, text, casefile.Options{})
	return read.Cases, err
}

// demoShop is the shop, being served.
type demoShop struct {
	*http.Server
	address string
	// environ gives a runner the shop's credential.
	environ []string
}

func serveShop(listener net.Listener, config demo.Config) demoShop {
	server := &http.Server{Handler: demo.New(config), ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // It ends with Close, and a shop that is down shows in the verdicts.
	address := "http://" + listener.Addr().String()
	return demoShop{server, address, []string{
		secret.Variable(demoCredential, testcase.Username) + "=" + demo.Username,
		secret.Variable(demoCredential, testcase.Password) + "=" + config.Password,
		secret.Variable(demoCredential, secret.OriginsField) + "=" + address,
	}}
}
