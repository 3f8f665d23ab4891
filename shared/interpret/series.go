package interpret

import (
	"slices"
	"strings"
)

// series reads "A, B and C", where each part reads by itself, or else the whole as one.
func series[T any](ts tokens, read func(tokens) ([]T, bool)) ([]T, bool) {
	failed := map[int]bool{}
	var from func(start int) ([]T, bool)
	from = func(start int) ([]T, bool) {
		if failed[start] || len(ts) > maxTokens {
			return nil, false
		}
		for i := start + 1; i < len(ts)-1; i++ {
			next := ts.afterSeparator(i)
			if next == i || next == len(ts) {
				continue
			}
			if first, ok := read(ts[start:i]); ok {
				if rest, ok := from(next); ok {
					return slices.Concat(first, rest), true
				}
			}
		}
		whole, ok := read(ts[start:])
		failed[start] = !ok
		return whole, ok
	}
	return from(0)
}

// afterSeparator skips a ",", "and" or ", and" at i. The comma of "May 17, 2031" is none.
func (ts tokens) afterSeparator(i int) int {
	between := i > 0 && i+1 < len(ts)
	if between && ts[i].is("&") && ts[i-1].is(fieldWords...) {
		return i + 1
	}
	if ts[i].is(",") && (!between || !isDayAndYear(ts[i-1].word, ts[i+1].word)) {
		i++
	}
	if i < len(ts) && ts[i].isLower("and") {
		i++
	}
	return i
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func isDayAndYear(day, year string) bool {
	return isNumber(day) && len(day) <= 2 && isNumber(year) && len(year) == 4
}
