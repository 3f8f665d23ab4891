package runs

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"testhand/server/queue"
	"testhand/server/store"
	"testhand/shared/protocol"
)

const (
	subscriberBuffer = 4096
	newsBuffer       = 16384
	maxRunsInUpdate  = 200
)

// Update is a change in an execution. Of two copies of a run or an execution, the higher revision is the later.
type Update struct {
	ExecutionID string           `json:"execution_id"`
	Execution   *store.Execution `json:"execution,omitempty"`
	Runs        []store.Run      `json:"runs,omitempty"`
	// Step has just ended in the one run of Runs.
	Step   *protocol.StepEvent `json:"step,omitempty"`
	Reload bool                `json:"reload,omitempty" doc:"More runs have changed than are listed."`
	TaskID string              `json:"task_id,omitempty" doc:"A task has changed. Such an update has nothing else."`
}

// news is what one server tells the others: an update for a project's subscribers, or a message for a robot.
type news struct {
	Project string            `json:"project,omitempty"`
	Update  *Update           `json:"update,omitempty"`
	Robot   string            `json:"robot,omitempty"`
	Message *protocol.ToRobot `json:"message,omitempty"`
}

// hub brings updates to subscribers, and messages to robots, on whichever server they are.
type hub struct {
	mu          *sync.Mutex
	subscribers map[string]map[chan Update]bool
	robots      map[string]*func(protocol.ToRobot)
	outgoing    chan news
}

func newHub() hub {
	return hub{new(sync.Mutex), map[string]map[chan Update]bool{}, map[string]*func(protocol.ToRobot){}, make(chan news, newsBuffer)}
}

// Subscribe gives a project's updates until stop is called. The channel is closed if its reader falls far behind.
func (h hub) Subscribe(project string) (updates <-chan Update, stop func()) {
	channel := make(chan Update, subscriberBuffer)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.subscribers[project] == nil {
		h.subscribers[project] = map[chan Update]bool{}
	}
	h.subscribers[project][channel] = true
	return channel, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.subscribers[project], channel)
	}
}

// Attach has a robot's messages go to deliver, which must not wait, until detach is called or it attaches again.
func (h hub) Attach(robot string, deliver func(protocol.ToRobot)) (detach func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.robots[robot] = &deliver
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.robots[robot] == &deliver {
			delete(h.robots, robot)
		}
	}
}

// Send passes a message to a robot. It is lost if that robot is not connected.
func (h hub) Send(robot string, message protocol.ToRobot) {
	if n := (news{Robot: robot, Message: &message}); robot != "" && !h.deliver(n) {
		h.forward(n)
	}
}

func (h hub) announce(project string, update Update) {
	if len(update.Runs) > 0 && update.Runs[0].TaskID != "" {
		update = Update{TaskID: update.Runs[0].TaskID}
	}
	if len(update.Runs) > maxRunsInUpdate {
		update.Runs, update.Reload = nil, true
	}
	n := news{Project: project, Update: &update}
	h.deliver(n)
	h.forward(n)
}

func (h hub) announceRun(r store.Run) {
	h.announce(r.ProjectID, Update{ExecutionID: r.ExecutionID, Runs: []store.Run{r}})
}

// deliver reports whether the news was for a robot that is connected here.
func (h hub) deliver(n news) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if deliver := h.robots[n.Robot]; deliver != nil && n.Message != nil {
		(*deliver)(*n.Message)
		return true
	}
	for channel := range h.subscribers[n.Project] {
		select {
		case channel <- *n.Update:
		default:
			delete(h.subscribers[n.Project], channel)
			close(channel)
		}
	}
	return false
}

// forward drops what does not fit: clients read the state again now and then, and heartbeats repeat a cancel.
func (h hub) forward(n news) {
	select {
	case h.outgoing <- n:
	default:
	}
}

func (h hub) hear(data []byte) {
	var batch []news
	if json.Unmarshal(data, &batch) != nil {
		return
	}
	for _, n := range batch {
		if n.Update != nil || n.Project == "" {
			h.deliver(n)
		}
	}
}

func (h hub) tell(ctx context.Context, q queue.Queue) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-h.outgoing:
			batch := []news{first}
			for len(batch) < 100 && len(h.outgoing) > 0 {
				batch = append(batch, <-h.outgoing)
			}
			if data, err := json.Marshal(batch); err == nil {
				limited, cancel := context.WithTimeout(ctx, time.Second)
				_ = q.Tell(limited, data) // See forward.
				cancel()
			}
		}
	}
}
