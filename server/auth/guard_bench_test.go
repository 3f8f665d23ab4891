package auth_test

import (
	"testing"

	"testhand/server/auth"
	"testhand/server/servertest"
	"testhand/server/store"
)

// BenchmarkGuard is what every request of a project pays before its handler.
func BenchmarkGuard(b *testing.B) {
	s := servertest.Start(b)
	token := s.User(s.Project, store.Tester).Token
	for b.Loop() {
		caller, err := s.Auth.Identify(b.Context(), store.APIToken, token)
		if err == nil {
			err = s.Auth.Allow(b.Context(), caller, s.Project, auth.Tester)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
