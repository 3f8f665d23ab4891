package auth

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestAttemptsAreCountedWithinAWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := attempts{windows: map[string]*window{}}
		allowed := func(account, address string) bool {
			_, err := a.begin(account, address)
			return err == nil
		}
		for i := range 2 * maxAddressAttempts {
			forgive, err := a.begin("right", "2001:db8::1")
			if err != nil {
				t.Fatalf("right password %d: %v", i, err)
			}
			forgive()
		}
		for i := range maxAddressAttempts + 1 {
			if got := allowed(fmt.Sprint(i), fmt.Sprint("2001:db8::", i)); got != (i < maxAddressAttempts) {
				t.Fatalf("try %d from one network: allowed is %t", i, got)
			}
		}
		for i := range maxAccountAttempts + 1 {
			if got := allowed("one", fmt.Sprint("192.0.2.", i)); got != (i < maxAccountAttempts) {
				t.Fatalf("try %d at one account: allowed is %t", i, got)
			}
		}
		time.Sleep(attemptWindow)
		if !allowed("one", "2001:db8::1") || len(a.windows) != 2 {
			t.Errorf("after the window, %d are still counted", len(a.windows))
		}
	})
}
