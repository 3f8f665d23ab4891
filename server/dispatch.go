package server

import (
	"context"
	"sync"

	"github.com/gin-gonic/gin"

	"testhand/server/gateway"
	"testhand/server/live"
	"testhand/server/queue"
	"testhand/server/runs"
	"testhand/server/schedule"
	"testhand/server/tasks"
)

// startDispatch starts what brings runs to robots.
func (s *Server) startDispatch(router *gin.Engine, config Config) (err error) {
	var line queue.Queue = queue.NewMemory()
	if config.Redis != "" {
		if line, err = queue.OpenRedis(config.Redis); err != nil {
			return err
		}
	}
	s.closers = append(s.closers, line.Close)
	s.Runs = runs.New(runs.Config{Store: s.Store, Blobs: s.Blobs, Queue: line, Rights: s.Auth, Log: config.Log, Lease: config.Lease, KeepFiles: config.KeepFiles})
	s.Tasks = tasks.New(tasks.Config{Store: s.Store, Blobs: s.Blobs, Runs: s.Runs, Log: config.Log, Limit: config.TaskLimit})
	s.background(s.Runs.Run)
	s.background(s.Tasks.Run)
	s.background(schedule.Scheduler{Store: s.Store, Runs: s.Runs, Auth: s.Auth, Log: config.Log}.Run)
	s.Live, err = live.New(live.Config{Settings: config.Video, Log: config.Log, Send: s.Runs.Send})
	if err != nil {
		return err
	}
	s.closers = append(s.closers, s.Live.Close)
	box, err := s.startMailbox(config)
	if err != nil {
		return err
	}
	robots := gateway.New(router, gateway.Config{Mailbox: box, Runs: s.Runs, Tokens: s.Auth, Live: s.Live.Receive, PeerURL: config.PeerURL, Log: config.Log})
	s.closers = append(s.closers, func() error { robots.Close(); return nil })
	return nil
}

// background has work go on until the server closes.
func (s *Server) background(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var done sync.WaitGroup
	done.Go(func() { work(ctx) })
	s.closers = append(s.closers, func() error {
		cancel()
		done.Wait()
		return nil
	})
}
