package services_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"testhand/shared/services"
)

func TestRedisComesBackEmptyOnItsPort(t *testing.T) {
	server, ctx := services.Redis(t), t.Context()
	client := redis.NewClient(&redis.Options{Addr: server.Address})
	defer client.Close()
	if err := client.Set(ctx, "key", 1, 0).Err(); err != nil {
		t.Fatal(err)
	}
	server.Restart()
	if n, err := client.Exists(ctx, "key").Result(); n != 0 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
}

func TestEachPostgresDatabaseIsEmpty(t *testing.T) {
	for range 2 {
		conn, err := pgx.Connect(t.Context(), services.Postgres(t))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conn.Exec(t.Context(), "CREATE TABLE once (n int)"); err != nil {
			t.Error(err)
		}
		_ = conn.Close(t.Context())
	}
}
