package schedule

import (
	"strings"
	"time"
	_ "time/tzdata" // Time zones must not depend on the machine.

	cron "github.com/netresearch/go-cron"

	"testhand/server/refusal"
)

// Times are the moments at which a schedule is due.
type Times struct {
	wall cron.Schedule
	zone *time.Location
}

// ParseTimes reads five fields of cron, for the clocks of a time zone.
func ParseTimes(spec, timeZone string) (t Times, err error) {
	if t.zone, err = time.LoadLocation(timeZone); err != nil || timeZone == "" || timeZone == "Local" {
		return t, refusal.Invalid("time_zone", "Write the time zone like Europe/Oslo.")
	}
	const advice = "Write minute, hour, day of the month, month and weekday, like 30 2 * * 1-5"
	if len(strings.Fields(spec)) != 5 || strings.Contains(spec, "=") {
		return t, refusal.Invalid("cron", "%s.", advice)
	}
	// As in every crontab, a day matches if either of its fields does.
	parser := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.DowOrDom)
	if t.wall, err = parser.Parse("TZ=UTC " + spec); err != nil {
		return t, refusal.Invalid("cron", "%s: %v.", advice, err)
	}
	if t.After(time.Now()).IsZero() {
		return t, refusal.Invalid("cron", "No day in the coming years matches that.")
	}
	return t, nil
}

// After returns the next time, or zero if there is none. It counts on the wall clock, so a time that a clock change
// repeats comes once, and one that it skips comes as much later.
func (t Times) After(moment time.Time) time.Time {
	// A skipped time may be behind on the wall clock, and still to come.
	const longestChange = 3 * time.Hour
	var next time.Time
	for wall := inZone(moment.In(t.zone), time.UTC).Add(-longestChange); ; {
		if wall = t.wall.Next(wall); wall.IsZero() || !next.IsZero() && wall.After(inZone(next, time.UTC)) {
			return next
		}
		at := inZone(wall, t.zone)
		if skipped := wall.Sub(inZone(at, time.UTC)); skipped > 0 {
			at = at.Add(skipped)
		}
		if at.After(moment) && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
}

// inZone returns the moment at which a zone's clocks show the same.
func inZone(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}

// Next lists the coming times, in milliseconds since 1970.
func (t Times) Next(moment time.Time, count int) []int64 {
	times := []int64{}
	for moment = t.After(moment); !moment.IsZero() && len(times) < count; moment = t.After(moment) {
		times = append(times, moment.UnixMilli())
	}
	return times
}
