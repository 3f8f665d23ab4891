package browser

import (
	"math/rand/v2"
	"runtime"

	"golang.org/x/sys/unix"
)

// onOneCPU holds the processes that start begins to a single CPU. The VP8 encoder otherwise runs threads that
// spin while they wait for each other, which on a busy machine costs several times the work.
func onOneCPU(start func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, one unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) == nil {
		for cpu, skip := 0, rand.N(allowed.Count()); one.Count() == 0; cpu++ {
			if allowed.IsSet(cpu) {
				if skip--; skip < 0 {
					one.Set(cpu)
				}
			}
		}
		if unix.SchedSetaffinity(0, &one) == nil {
			defer unix.SchedSetaffinity(0, &allowed) //nolint:errcheck // It was allowed a moment ago.
		}
	}
	start()
}
