package notify

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
)

const (
	lookEvery = time.Second
	atOnce    = 8
	// attemptLimit is well under claimLife, so that only the attempt of a server that has died is made again.
	attemptLimit = 20 * time.Second
	claimLife    = 5 * time.Minute
	// The wait is four times as long after each attempt: the last comes 5 h 41 min after the first.
	firstWait   = 15 * time.Second
	maxAttempts = 7
	keptFor     = 30 * 24 * time.Hour
	// maxTests is how many test messages a project may send in a minute.
	maxTests = 20
)

// Config is what a Sender works with.
type Config struct {
	Store *store.Store
	Mail  MailSettings
	// PublicURL starts the links. With none, there are no links.
	PublicURL string
	Log       *slog.Logger
}

// Sender sends what is queued. Any number of servers may each have one.
type Sender struct {
	Config
	mailer *mailer
	hooks  *http.Transport
}

// New returns a Sender, which sends nothing until Run.
func New(config Config) (*Sender, error) {
	mailer, err := newMailer(config.Mail)
	return &Sender{Config: config, mailer: mailer, hooks: newTransport()}, err
}

// CanMail reports whether mail is set up.
func (s *Sender) CanMail() bool { return s.mailer != nil }

// Run sends until ctx ends.
func (s *Sender) Run(ctx context.Context) {
	defer s.hooks.CloseIdleConnections()
	for look, tidy := time.Tick(lookEvery), time.Tick(time.Hour); ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case now := <-tidy:
			err = s.Store.ForgetDeliveries(ctx, now.Add(-keptFor).UnixMilli())
		case <-look:
			err = s.SendDue(ctx, time.Now)
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Warn("notifications could not be read or noted, and will be tried again", "error", err)
		}
	}
}

// SendDue makes an attempt at each delivery that is due by a clock.
func (s *Sender) SendDue(ctx context.Context, now func() time.Time) error {
	for {
		due, err := s.Store.DueDeliveries(ctx, now().UnixMilli(), atOnce)
		if err != nil {
			return err
		}
		var work sync.WaitGroup
		failures := make([]error, len(due))
		for i, d := range due {
			work.Go(func() { failures[i] = s.claim(ctx, d, now()) })
		}
		work.Wait()
		if err := errors.Join(failures...); err != nil || len(due) < atOnce {
			return err
		}
	}
}

func (s *Sender) claim(ctx context.Context, d store.Delivery, now time.Time) error {
	if claimed, err := s.Store.ClaimDelivery(ctx, &d, now.Add(claimLife).UnixMilli()); err != nil || !claimed {
		return err
	}
	// A server that is stopping sees the attempt through: cut off, it might be sent twice.
	ctx = context.WithoutCancel(ctx)
	if again := s.attempt(ctx, &d, now); again && d.Attempts < maxAttempts {
		d.State, d.DueAt = store.DeliveryWaiting, now.Add(firstWait<<(2*(d.Attempts-1))).UnixMilli()
	} else if d.State == store.DeliveryFailed {
		s.Log.Warn("a notification was given up", "project", d.ProjectID, "delivery", d.ID, "event", d.Event, "why", d.Problem)
	}
	return s.Store.SettleDelivery(ctx, d)
}

// attempt notes in d how it went, and reports whether another could go better. A refusal says that none could.
func (s *Sender) attempt(ctx context.Context, d *store.Delivery, now time.Time) (again bool) {
	ctx, cancel := context.WithTimeout(ctx, attemptLimit)
	defer cancel()
	err := s.send(ctx, *d, now)
	if d.State, d.Problem = store.DeliverySent, ""; err == nil {
		return false
	}
	refused, final := errors.AsType[*refusal.Error](err)
	if d.State, d.Problem = store.DeliveryFailed, oneLine(err.Error()); final {
		d.Problem = oneLine(refused.Message)
	}
	return !final
}

func (s *Sender) send(ctx context.Context, d store.Delivery, now time.Time) error {
	var notice Notice
	if err := json.Unmarshal([]byte(d.Doc), &notice); err != nil {
		return err
	}
	if notice.ID = d.ID; s.PublicURL != "" {
		notice.URL = s.PublicURL + notice.Path
	}
	if r := notice.Run; r != nil && r.Until > 0 && r.Until < now.UnixMilli() {
		return refusal.Conflict("", "The run had stopped waiting before this could be sent.")
	}
	var destination store.Destination
	if d.DestinationID != "" {
		var err error
		if destination, err = s.Store.Destinations().Get(ctx, d.ProjectID, d.DestinationID); err != nil {
			return err
		} else if d.Recipient != "" && !slices.Contains(destination.Recipients, d.Recipient) {
			return refusal.Conflict("", "The address was removed before this could be sent.")
		}
	}
	if d.Recipient != "" {
		return s.mailer.send(ctx, d.Recipient, notice)
	}
	return s.post(ctx, destination, notice)
}

// Test sends a message to a destination at once, with no second attempt, and returns how that went.
func (s *Sender) Test(ctx context.Context, project string, to store.Destination, person string) ([]store.Delivery, error) {
	message := Message{project, "A test of " + to.Name, []string{person + " sent this to see that notifications arrive."}, "/p/" + project + "/settings/notifications"}
	deliveries, err := address(ctx, s.Store, Notice{Event: testEvent, Message: message}, to)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	err = s.Store.Alone(ctx, func(tx *store.Store) error {
		recent, err := tx.CountDeliveries(ctx, project, testEvent, now.Add(-time.Minute).UnixMilli())
		if err == nil && recent >= maxTests {
			return refusal.New(http.StatusTooManyRequests, "", "A project may send %d tests a minute. Wait a moment.", maxTests)
		}
		for i := 0; i < len(deliveries) && err == nil; i++ {
			deliveries[i].Attempts, deliveries[i].DueAt = 1, now.Add(claimLife).UnixMilli()
			err = tx.AddDelivery(ctx, deliveries[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	var work sync.WaitGroup
	for i := range deliveries {
		work.Go(func() { s.attempt(ctx, &deliveries[i], now) })
	}
	work.Wait()
	for _, d := range deliveries {
		err = errors.Join(err, s.Store.SettleDelivery(ctx, d))
	}
	return deliveries, err
}
