package testcase

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	uniqueName = regexp.MustCompile(`(?i)^unique(?:\s*:\s*(\w+))?$`)
	dateName   = regexp.MustCompile(`(?i)^(today|tomorrow|yesterday)\s*(?:([+-])\s*(\d{1,5})\s*([dwmy])?[a-z]*)?\s*(?::\s*(.+))?$`)
	datePart   = regexp.MustCompile(`(?i)\b(y{4}|y{2}|m{1,4}|d{1,2})\b|^(y{4})(mm)(dd)$`)
	dateLayout = map[string]string{"yyyy": "2006", "yy": "06", "mmmm": "January", "mmm": "Jan", "mm": "01", "m": "1", "dd": "02", "d": "2", "yyyymmdd": "20060102"}
)

// Generate returns the value of a placeholder that Testhand makes up, such as <<unique:email>> or <<today+3>>.
// With one seed, a name always gives the same value.
func Generate(name, seed string, now time.Time) (string, bool) {
	if m := uniqueName.FindStringSubmatch(name); m != nil {
		kind := strings.ToLower(m[1])
		sum := sha256.Sum256([]byte(seed + kind))
		// It starts with a letter, as names and user names must.
		text := "t" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
		switch strings.TrimRight(kind, "0123456789") {
		case "email":
			return text + "@example.com", true
		case "number":
			return fmt.Sprint(100_000_000 + binary.BigEndian.Uint32(sum[:])%900_000_000), true
		}
		return text, true
	}
	m := dateName.FindStringSubmatch(name)
	if m == nil {
		return "", false
	}
	day := now.AddDate(0, 0, map[string]int{"tomorrow": 1, "yesterday": -1}[strings.ToLower(m[1])])
	count, _ := strconv.Atoi(m[2] + m[3])
	switch strings.ToLower(m[4]) {
	case "w":
		day = day.AddDate(0, 0, 7*count)
	case "m":
		day = addMonths(day, count)
	case "y":
		day = addMonths(day, 12*count)
	default:
		day = day.AddDate(0, 0, count)
	}
	if m[5] == "" {
		return day.Format(time.DateOnly), true
	}
	return datePart.ReplaceAllStringFunc(m[5], func(part string) string { return day.Format(dateLayout[strings.ToLower(part)]) }), true
}

// addMonths stops at the month's last day: a month after 31 January is in February.
func addMonths(day time.Time, months int) time.Time {
	moved := day.AddDate(0, months, 0)
	if moved.Day() != day.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}
