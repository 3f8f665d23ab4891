package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

const (
	group = "servers"
	// maxLine bounds a stream. What is trimmed away is still found in SQL.
	maxLine = 100_000
	// noWait is the Block of a read that answers at once. Zero would wait for ever.
	noWait = -1
)

var quiet sync.Once

// Redis is a Queue of Redis Streams: two for each pool, read by one group.
type Redis struct {
	client *redis.Client
	// channel carries news. Channels are shared by all the databases of a Redis, so it names its own.
	channel string
	self    string
}

// OpenRedis connects to an address such as redis://host:6379/0. It need not be up.
func OpenRedis(address string) (*Redis, error) {
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, errors.New("write the address of Redis like redis://:password@host:6379/0") // Its own error would quote the password.
	}
	quiet.Do(logging.Disable) // It would print each failed dial, and the caller says once that Redis is down.
	// SQL stands in while Redis is away, so failing at once is better than trying again.
	options.MaxRetries, options.DialerRetries, options.DialTimeout, options.ContextTimeoutEnabled = -1, 1, time.Second, true
	options.PoolSize = max(options.PoolSize, 200) // Each pool of robots keeps one connection waiting.
	return &Redis{client: redis.NewClient(options), channel: fmt.Sprintf("testhand:%d:news", options.DB), self: rand.Text()}, nil
}

// stream puts a pool in braces, so that its two streams are on one node of a cluster.
func stream(pool string, urgent bool) string {
	if urgent {
		return "testhand:{" + pool + "}:urgent"
	}
	return "testhand:{" + pool + "}:runs"
}

// Publish implements Queue.
func (r *Redis) Publish(ctx context.Context, pool string, urgent bool, runs ...string) error {
	_, err := r.client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range runs {
			pipe.XAdd(ctx, &redis.XAddArgs{Stream: stream(pool, urgent), MaxLen: maxLine, Approx: true, Values: []string{"run", id}})
		}
		return nil
	})
	return err
}

// Receive implements Queue. Nothing stays pending in Redis: a run that a dying server took is still queued in SQL.
func (r *Redis) Receive(ctx context.Context, pool string, limit int) ([]string, error) {
	if runs, err := r.read(ctx, limit, noWait, stream(pool, true)); len(runs) > 0 || err != nil {
		return runs, err
	}
	return r.read(ctx, limit, Patience, stream(pool, true), stream(pool, false))
}

// read takes up to limit runs from each of some streams.
func (r *Redis) read(ctx context.Context, limit int, wait time.Duration, names ...string) (runs []string, err error) {
	from := slices.Concat(names, slices.Repeat([]string{">"}, len(names)))
	read := &redis.XReadGroupArgs{Group: group, Consumer: "any", Streams: from, Count: int64(limit), Block: wait, NoAck: true}
	streams, err := r.client.XReadGroup(ctx, read).Result()
	if redis.HasErrorPrefix(err, "NOGROUP") {
		for _, name := range names {
			if err := r.client.XGroupCreateMkStream(ctx, name, group, "0").Err(); err != nil && !redis.HasErrorPrefix(err, "BUSYGROUP") {
				return nil, err
			}
		}
		streams, err = r.client.XReadGroup(ctx, read).Result()
	}
	if errors.Is(err, redis.Nil) {
		return nil, nil
	}
	for _, s := range streams {
		var taken []string
		for _, message := range s.Messages {
			id, _ := message.Values["run"].(string)
			runs, taken = append(runs, id), append(taken, message.ID)
		}
		r.client.XDel(ctx, s.Stream, taken...) // If this fails, they are trimmed in time.
	}
	return runs, err
}

// Tell implements Queue.
func (r *Redis) Tell(ctx context.Context, news []byte) error {
	return r.client.Publish(ctx, r.channel, r.self+string(news)).Err()
}

// Listen implements Queue. It subscribes again whenever Redis comes back.
func (r *Redis) Listen(ctx context.Context, hear func([]byte)) {
	subscription := r.client.Subscribe(ctx, r.channel)
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })()
	for message := range subscription.Channel(redis.WithChannelSize(4096)) {
		if !strings.HasPrefix(message.Payload, r.self) && len(message.Payload) > len(r.self) {
			hear([]byte(message.Payload[len(r.self):]))
		}
	}
}

// Close implements Queue.
func (r *Redis) Close() error { return r.client.Close() }
