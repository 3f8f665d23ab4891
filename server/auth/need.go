// Package auth decides who is asking, and what they may do.
package auth

// Need is the least that a route asks of its caller.
type Need string

// The needs. Viewer, Tester and ProjectAdmin are roles in the project that the path names.
const (
	Anyone        Need = "anyone"
	SignedIn      Need = "signed-in"
	Viewer        Need = "viewer"
	Tester        Need = "tester"
	ProjectAdmin  Need = "admin"
	Administrator Need = "administrator"
)
