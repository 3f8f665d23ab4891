// Package e2e tests the built binary as separate server, robot and client processes, with a real browser.
package e2e
