package page

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	dayOrdinal   = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b|,| of\b`)
	numericDate  = regexp.MustCompile(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$`)
	monthAndYear = regexp.MustCompile(`(?is)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.{0,12}?\b(\d{4})\b`)
)

// ParseDate reads a day as testers write it. Whether 03/04/2031 is in March depends on the locale, if one is set.
func ParseDate(text, locale string) (time.Time, error) {
	plain := oneLine(dayOrdinal.ReplaceAllString(text, "$1"))
	for _, layout := range []string{"2006-01-02", "2006/01/02", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "Jan. 2 2006", "2-Jan-2006"} {
		if day, err := time.Parse(layout, plain); err == nil {
			return day, nil
		}
	}
	parts := numericDate.FindStringSubmatch(plain)
	if parts == nil {
		return time.Time{}, fmt.Errorf(`"%s" is not a date. Write it like 2031-04-17`, text)
	}
	spelled := strings.Join(parts[1:], "/")
	dayFirst, dayFirstErr := time.Parse("2/1/2006", spelled)
	monthFirst, monthFirstErr := time.Parse("1/2/2006", spelled)
	mayBeDayFirst, mayBeMonthFirst := dayFirstErr == nil, monthFirstErr == nil
	switch {
	case !mayBeDayFirst && !mayBeMonthFirst:
		return time.Time{}, fmt.Errorf(`"%s" is not a day of the calendar`, text)
	case !mayBeDayFirst || mayBeMonthFirst && strings.HasSuffix(locale, "-US"):
		return monthFirst, nil
	case !mayBeMonthFirst || dayFirst.Equal(monthFirst) || locale != "" && locale != "en":
		return dayFirst, nil
	}
	return time.Time{}, fmt.Errorf(`"%s" could be day first or month first. Write it like 2031-04-17, or set the browser's locale`, text)
}

func (n *Node) dayCells() []*Node {
	return innermost(n.All(func(inner *Node) bool {
		if inner.to-inner.from > 12 {
			return false
		}
		day, err := strconv.Atoi(inner.Text())
		return err == nil && day >= 1 && day <= 31 && !inner.mentions("week", "weeknumber")
	}))
}

func (v View) calendars() []*Node {
	return innermost(v.Root.All(func(n *Node) bool {
		if n.to-n.from > 1500 || !n.hasRole("dialog", "table", "application") && !n.mentions("calendar", "datepicker", "picker") {
			return false
		}
		_, dated := n.shownMonth()
		return dated && len(n.dayCells()) >= 28
	}))
}

// shownMonth reads a calendar's caption, which may be made of fields.
func (n *Node) shownMonth() (time.Time, bool) {
	var caption strings.Builder
	for _, inner := range n.snapshot.nodes[n.index:n.end] {
		if seen(inner) {
			caption.WriteString(" " + inner.data)
			if inner.IsField() {
				caption.WriteString(inner.Value)
			}
		}
	}
	parts := monthAndYear.FindStringSubmatch(oneLine(caption.String()))
	if parts == nil {
		return time.Time{}, false
	}
	month, err := time.Parse("Jan 2006", parts[1]+" "+parts[2])
	return month, err == nil
}

// CalendarMove returns what to click next to pick a day in the open calendar: the day, or an arrow towards it.
func (v View) CalendarMove(day time.Time) (next *Node, isDay bool) {
	calendars := v.calendars()
	if len(calendars) == 0 {
		return nil, false
	}
	calendar := calendars[0]
	month, _ := calendar.shownMonth()
	ahead := (day.Year()-month.Year())*12 + int(day.Month()-month.Month())
	if ahead == 0 {
		cells := calendar.dayCells()
		// Days before the first belong to the month before.
		first := slices.IndexFunc(cells, func(n *Node) bool { return n.Text() == "1" })
		for _, cell := range cells[max(first, 0):] {
			if cell.Text() == strconv.Itoa(day.Day()) {
				return cell, true
			}
		}
		return nil, false
	}
	words := []string{"next"}
	if ahead < 0 {
		words = []string{"prev", "previous"}
	}
	about := func(n *Node, words ...string) bool {
		return n.mentions(words...) || slices.ContainsFunc(words, func(w string) bool { return Says(n.Label+" "+n.Title, w) || SameText(n.content(), w) })
	}
	arrows := calendar.All(func(n *Node) bool {
		return seen(n) && about(n, words...) && !about(n, "year", "super", "day") && len(n.dayCells()) == 0
	})
	if len(arrows) == 0 {
		return nil, false
	}
	return arrows[0], false
}

// localeOfDates tells from a column's days whether the day or the month comes first. It returns "" if they do not show it.
func localeOfDates(texts []string) string {
	var dayFirst, monthFirst bool
	for _, text := range texts {
		if parts := numericDate.FindStringSubmatch(text); parts != nil {
			first, _ := strconv.Atoi(parts[1])
			second, _ := strconv.Atoi(parts[2])
			dayFirst, monthFirst = dayFirst || first > 12, monthFirst || second > 12
		}
	}
	if dayFirst == monthFirst {
		return ""
	}
	return map[bool]string{true: "en-GB", false: "en-US"}[dayFirst]
}
