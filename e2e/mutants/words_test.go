//go:build linux

package mutants

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// words is a text with nothing left of its signs and letter case. It finds too much, which only drops mutants.
type words string

var (
	token  = regexp.MustCompile(`\d+([.,]\d+)*|\pL+|\p{Sc}`)
	money  = regexp.MustCompile(`(\p{Sc})[\d,]+\.(\d\d)\b`)
	digits = regexp.MustCompile(`\d+`)
	// A short word is often mere grammar.
	longWord = regexp.MustCompile(`\pL{4,}`)
	plain    = regexp.MustCompile(`^[^"“”<>{}\\]{1,50}$`)
	bare     = regexp.MustCompile(`^(\p{Lu}\pL+( \pL+)?|\d+)$`)
)

func wordsOf(text string) words {
	tokens := token.FindAllString(strings.ToLower(text), -1)
	for i, t := range tokens {
		tokens[i] = strings.ReplaceAll(strings.TrimSuffix(t, ".00"), ",", "")
	}
	return words(" " + strings.Join(tokens, " ") + " ")
}

func (w words) have(text string) bool { return w.count(text) > 0 }

func (w words) count(text string) int {
	return strings.Count(strings.ReplaceAll(string(w), " ", "  "), " "+strings.ReplaceAll(strings.TrimSpace(string(wordsOf(text))), " ", "  ")+" ")
}

// quotable keeps the texts that a step can hold in quotes.
func quotable(texts ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !plain.MatchString(text) || !token.MatchString(text) })
}

// change is a value in place of the true one.
type change struct{ kind, value string }

// nearly lists small changes to a text.
func nearly(random *rand.Rand, text string) (changes []change) {
	put := func(kind string, at []int, with string) {
		changes = append(changes, change{kind, text[:at[0]] + with + text[at[1]:]})
	}
	if at := digits.FindStringIndex(text); at != nil {
		number := text[at[0]:at[1]]
		n, _ := strconv.Atoi(number)
		put("number", at, strconv.Itoa(n+1))
		put("longer number", at, pick(random, "1"+number, strconv.Itoa(max(n, 1)*10)))
		if n > 9 && number[1] != '0' {
			put("part of a number", at, pick(random, number[1:], number[:len(number)-1]))
		}
	}
	if at := money.FindStringSubmatchIndex(text); at != nil {
		put("currency or cents", at[2:], map[bool]string{true: "$", false: "£"}[strings.Contains(text, "£")])
		put("currency or cents", at[4:], map[bool]string{true: "50", false: "05"}[strings.Contains(text, ".05")])
	}
	all := longWord.FindAllStringIndex(text, -1)
	if len(all) == 0 {
		return changes
	}
	first, last := all[0], all[len(all)-1]
	head, tail := []rune(text[first[0]:first[1]]), []rune(text[last[0]:last[1]])
	put("word", pick(random, all...), pick(random, "Walrus", "archived", "Yellow"))
	put("longer word", last, string(tail)+pick(random, "ton", "less", "ford"))
	if random.IntN(2) == 0 {
		put("part of a word", last, string(tail[:len(tail)-2]))
	} else {
		put("part of a word", first, string(head[2:]))
	}
	if len(all) > 1 {
		put("order", []int{first[0], last[1]}, string(tail)+text[first[1]:last[0]]+string(head))
	}
	return changes
}

// oneOf makes a change of one of the values, if there is any.
func oneOf(random *rand.Rand, kind string, values []string) []change {
	if values = quotable(values...); len(values) == 0 {
		return nil
	}
	return []change{{kind, pick(random, values...)}}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// shorter lists the rivals of a value that are a part of it, as "Paid" is of "Partly paid".
func shorter(value string, rivals []string) (changes []change) {
	for _, rival := range quotable(rivals...) {
		if own := wordsOf(value); own.have(rival) && own != wordsOf(rival) && longWord.MatchString(rival) {
			changes = append(changes, change{"part of a value", rival})
		}
	}
	return changes
}

// outside keeps the texts that are not among the words.
func outside(w words, texts []string) []string { return slices.DeleteFunc(quotable(texts...), w.have) }
