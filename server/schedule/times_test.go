package schedule_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"testhand/server/schedule"
)

func TestTheNextTimes(t *testing.T) {
	for _, c := range []struct{ name, cron, zone, from, want string }{
		{"weekdays", "30 2 * * 1-5", "Europe/Oslo", "2027-01-08T12:00:00Z", "01-11 02:30, 01-12 02:30, 01-13 02:30"},
		{"a day of the month or a weekday", "0 0 13 * 5", "UTC", "2027-01-07T12:00:00Z", "01-08 00:00, 01-13 00:00, 01-15 00:00"},
		{"a skipped time", "30 2 * * *", "Europe/Oslo", "2027-03-26T12:00:00Z", "03-27 02:30, 03-28 03:30, 03-29 02:30"},
		{"a skipped time in the west", "30 2 * * *", "America/New_York", "2027-03-12T12:00:00Z", "03-13 02:30, 03-14 03:30, 03-15 02:30"},
		{"just after the skip", "30 2 * * *", "Europe/Oslo", "2027-03-28T01:10:00Z", "03-28 03:30, 03-29 02:30, 03-30 02:30"},
		{"a repeated time", "30 2 * * *", "Europe/Oslo", "2027-10-29T12:00:00Z", "10-30 02:30, 10-31 02:30, 11-01 02:30"},
		{"a repeated time in the west", "30 1 * * *", "America/New_York", "2027-11-05T12:00:00Z", "11-06 01:30, 11-07 01:30, 11-08 01:30"},
		{"hourly over a skip", "0 * * * *", "Europe/Oslo", "2027-03-27T23:30:00Z", "03-28 01:00, 03-28 03:00, 03-28 04:00"},
	} {
		times, err := schedule.ParseTimes(c.cron, c.zone)
		if err != nil {
			t.Fatal(err)
		}
		from, _ := time.Parse(time.RFC3339, c.from)
		zone, _ := time.LoadLocation(c.zone)
		var got []string
		for _, at := range times.Next(from, 3) {
			got = append(got, time.UnixMilli(at).In(zone).Format("01-02 15:04"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestADailyScheduleComesOnceEveryDayOfAYear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone := rapid.SampledFrom([]string{"Europe/Oslo", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata"}).Draw(t, "zone")
		times, err := schedule.ParseTimes(fmt.Sprint(rapid.IntRange(0, 59).Draw(t, "minute"), " ", rapid.IntRange(0, 23).Draw(t, "hour"), " * * *"), zone)
		if err != nil {
			t.Fatal(err)
		}
		year := times.Next(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC), 366)
		for i := range 365 {
			if gap := time.Duration(year[i+1]-year[i]) * time.Millisecond; gap < 23*time.Hour || gap > 25*time.Hour {
				t.Fatalf("%v after %v", gap, time.UnixMilli(year[i]))
			}
		}
	})
}

func TestBadTimesAreRefusedByField(t *testing.T) {
	for _, c := range [][3]string{
		{"0 2 * *", "UTC", "cron"}, {"61 2 * * *", "UTC", "cron"}, {"0 0 30 2 *", "UTC", "cron"}, {"@every 1s", "UTC", "cron"},
		{"TZ=UTC 2 * * *", "UTC", "cron"}, {"0 2 * * *", "Oslo", "time_zone"}, {"0 2 * * *", "Local", "time_zone"},
	} {
		if _, err := schedule.ParseTimes(c[0], c[1]); err == nil || !strings.HasPrefix(err.Error(), c[2]+": ") {
			t.Errorf("%q in %q: %v", c[0], c[1], err)
		}
	}
}
