package queue_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"testhand/server/queue"
	"testhand/shared/services"
)

func openRedis(t *testing.T, url string) queue.Queue {
	q, err := queue.OpenRedis(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { q.Close() })
	return q
}

func each(t *testing.T, test func(*testing.T, queue.Queue)) {
	t.Parallel()
	t.Run("memory", func(t *testing.T) { t.Parallel(); test(t, queue.NewMemory()) })
	t.Run("redis", func(t *testing.T) { t.Parallel(); test(t, openRedis(t, services.Redis(t).URL)) })
}

func publish(t *testing.T, q queue.Queue, pool string, urgent bool, runs ...string) {
	t.Helper()
	if err := q.Publish(t.Context(), pool, urgent, runs...); err != nil {
		t.Error(err)
	}
}

func expect(t *testing.T, q queue.Queue, pool string, limit int, want ...string) {
	t.Helper()
	if got, err := q.Receive(t.Context(), pool, limit); err != nil || !slices.Equal(got, want) {
		t.Errorf("received %v, %v; want %v", got, err, want)
	}
}

func TestRunsComeInOrderAndOnlyToTheirPool(t *testing.T) {
	each(t, func(t *testing.T, q queue.Queue) {
		publish(t, q, "linux", false, "a", "b", "c")
		publish(t, q, "windows", false, "w")
		expect(t, q, "linux", 2, "a", "b")
		publish(t, q, "linux", true, "urgent")
		expect(t, q, "linux", 1, "urgent") // With it, "c" would find no robot, and go back as urgent.
		expect(t, q, "linux", 2, "c")
		expect(t, q, "linux", 2)
		expect(t, q, "windows", 2, "w")
	})
}

func TestEachRunGoesToOneOfManyReceivers(t *testing.T) {
	each(t, func(t *testing.T, q queue.Queue) {
		const total = 300
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		var mu sync.Mutex
		var received []string
		var receivers sync.WaitGroup
		for range 4 {
			receivers.Go(func() {
				for ctx.Err() == nil {
					runs, _ := q.Receive(ctx, "pool", 3)
					mu.Lock()
					if received = append(received, runs...); len(received) >= total {
						stop()
					}
					mu.Unlock()
				}
			})
		}
		for i := range total {
			publish(t, q, "pool", i%7 == 0, fmt.Sprint(i))
		}
		receivers.Wait()
		slices.Sort(received)
		if count, distinct := len(received), len(slices.Compact(received)); count != total || distinct != total {
			t.Errorf("received %d runs, %d of them distinct; want %d", count, distinct, total)
		}
	})
}

func TestRedisWorksAgainAfterLosingEverything(t *testing.T) {
	t.Parallel()
	redis := services.Redis(t)
	q := openRedis(t, redis.URL)
	publish(t, q, "pool", false, "a")
	expect(t, q, "pool", 1, "a")
	redis.Kill()
	if q.Publish(t.Context(), "pool", false, "lost") == nil {
		t.Error("published to a Redis that is down")
	}
	redis.Restart()
	publish(t, q, "pool", false, "b")
	expect(t, q, "pool", 1, "b")
}

func TestNewsReachesTheOtherServersOnly(t *testing.T) {
	t.Parallel()
	url := services.Redis(t).URL
	here, there := openRedis(t, url), openRedis(t, url)
	heard := make(chan string, 1000)
	go here.Listen(t.Context(), func(news []byte) { heard <- string(news) })
	for limit := time.After(time.Minute); ; {
		_, _ = here.Tell(t.Context(), []byte("own")), there.Tell(t.Context(), []byte("other"))
		select {
		case news := <-heard:
			if news != "other" {
				t.Errorf("heard %q", news)
			}
			return
		case <-time.After(20 * time.Millisecond):
		case <-limit:
			t.Fatal("heard nothing")
		}
	}
}
