package gateway

import (
	"context"
	"slices"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
)

// beatsToForget is after how many heartbeats that do not list a run its slot is free again: its lease has ended by then.
const beatsToForget = 4

// pool is the connected robots of one pool. Its dispatcher runs for as long as it has any.
type pool struct {
	name   string
	robots []*robot
	// freed is signalled when a slot may have become free.
	freed chan struct{}
	stop  context.CancelFunc
}

func (g *Gateway) locked(work func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	work()
}

func (g *Gateway) join(r *robot) {
	g.locked(func() {
		p := g.pools[r.info.Pool]
		if p == nil {
			ctx, stop := context.WithCancel(g.ctx)
			p = &pool{name: r.info.Pool, freed: make(chan struct{}, 1), stop: stop}
			g.pools[p.name] = p
			g.work.Go(func() { g.dispatch(ctx, p) })
		}
		// A robot may find its old connection dead before the server does.
		for _, old := range p.robots {
			if old.info.ID == r.info.ID {
				old.conn.Close()
			}
		}
		p.robots, r.pool = append(p.robots, r), p
		p.signal()
	})
}

// leave returns the leases that the robot had.
func (g *Gateway) leave(r *robot) (leases []protocol.Lease) {
	g.locked(func() {
		p := r.pool
		if p.robots = slices.DeleteFunc(p.robots, func(other *robot) bool { return other == r }); len(p.robots) == 0 {
			p.stop()
			delete(g.pools, p.name)
		}
		for id, h := range r.holding {
			leases = append(leases, protocol.Lease{Run: id, Epoch: h.epoch})
		}
		clear(r.holding)
	})
	return leases
}

func (p *pool) signal() {
	select {
	case p.freed <- struct{}{}:
	default:
	}
}

func (r *robot) room() int {
	if r.info.Draining || r.info.Obstacle != "" {
		return 0
	}
	return max(r.info.Slots-len(r.holding), 0)
}

func (r *robot) holds(run string) (held bool) {
	r.locked(func() { held = r.holding[run] != nil })
	return held
}

func (r *robot) free(l protocol.Lease) {
	r.locked(func() {
		if h := r.holding[l.Run]; h != nil && h.epoch == l.Epoch && r.pool != nil {
			delete(r.holding, l.Run)
			r.freedAt = time.Now()
			r.pool.signal()
		}
	})
}

// forgotten returns the leases that the robot has long stopped listing.
func (r *robot) forgotten(listed []protocol.Lease) (leases []protocol.Lease) {
	r.locked(func() {
		for id, h := range r.holding {
			l := protocol.Lease{Run: id, Epoch: h.epoch}
			if h.beats++; slices.Contains(listed, l) {
				h.beats = 0
			} else if h.beats >= beatsToForget && h.epoch > 0 {
				leases = append(leases, l)
			}
		}
	})
	return leases
}

// dispatch takes runs from the queue only while it has room for them, so that the others are left to other servers.
func (g *Gateway) dispatch(ctx context.Context, p *pool) {
	line := g.Runs.Line(p.name)
	for ctx.Err() == nil {
		room := 0
		g.locked(func() {
			for _, r := range p.robots {
				room += r.room()
			}
		})
		if room == 0 {
			select {
			case <-p.freed:
			case <-ctx.Done():
			}
			continue
		}
		var spare []string
		for _, id := range line.Next(ctx, room) {
			if !g.offer(p, id) {
				spare = append(spare, id)
			}
		}
		g.Runs.Return(g.ctx, p.name, spare...)
	}
}

// offer reserves a slot for a run, and reports whether there was one. Of the robots with the most room it takes the
// one that worked last, whose browser is warm.
func (g *Gateway) offer(p *pool, id string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	var best *robot
	for _, r := range p.robots {
		if r.holding[id] != nil {
			return true
		}
		if r.room() > 0 && (best == nil || r.room() > best.room() || r.room() == best.room() && r.freedAt.After(best.freedAt)) {
			best = r
		}
	}
	if best == nil {
		return false
	}
	slot, info := &holding{}, best.info
	best.holding[id] = slot
	g.work.Go(func() { best.assign(id, info, slot) })
	return true
}

func (r *robot) assign(id string, info store.Robot, slot *holding) {
	job, err := r.Runs.Assign(r.ctx, id, info)
	if err != nil {
		if !refusal.IsNotFound(err) && r.ctx.Err() == nil {
			r.Log.Warn("could not assign a run", "run", id, "error", err)
		}
		r.free(protocol.Lease{Run: id})
		return
	}
	var connected bool
	r.locked(func() { slot.epoch, connected = job.Epoch, r.holding[id] == slot })
	if connected {
		r.send(protocol.ToRobot{Job: &job})
	} else if err := r.Runs.Requeue(r.ctx, info.ID, job.Lease); err != nil && r.ctx.Err() == nil {
		r.Log.Warn("could not take a run back", "run", id, "error", err)
	}
}
