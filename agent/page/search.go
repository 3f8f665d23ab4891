package page

import (
	"slices"
	"sort"
	"strings"
)

// match is a text found in a snapshot.
type match struct {
	span
	// node is the smallest element that holds all of it.
	node *Node
	// whole says that it is all of a line or of an element, not some words of one.
	whole   bool
	negated bool
	// text stands in for the span where the words are a control's value.
	text string
}

func (s *Snapshot) allWords() []word {
	if s.words == nil {
		s.words = splitWords(s.text)
	}
	return s.words
}

func (s *Snapshot) wordsIn(n *Node) []word {
	words := s.allWords()
	start := sort.Search(len(words), func(i int) bool { return words[i].from >= n.from })
	end := sort.Search(len(words), func(i int) bool { return words[i].from >= n.to })
	return words[start:end]
}

func (s *Snapshot) pieceAt(offset int) *Node {
	return s.pieces[sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].to > offset })]
}

func (s *Snapshot) holderAt(offset int) *Node { return s.pieceAt(offset).Parent }

// lineAround widens a span to its whole lines.
func (s *Snapshot) lineAround(at span) span {
	words := s.allWords()
	for at.start > 0 && words[at.start-1].line == words[at.start].line {
		at.start--
	}
	for at.end < len(words) && words[at.end].line == words[at.end-1].line {
		at.end++
	}
	return at
}

func (s *Snapshot) textOf(at span) string {
	words := s.allWords()
	return oneLine(s.text[words[at.start].from:words[at.end-1].to])
}

func (m match) line() string {
	if m.text != "" {
		return m.text
	}
	return m.node.snapshot.textOf(m.node.snapshot.lineAround(m.span))
}

// search finds visible text as a careful person reads it.
func (s *Snapshot) search(text string) []match {
	words, needle := s.allWords(), needleOf(text)
	var matches []match
	for _, at := range occurrences(words, needle) {
		first, last := s.holderAt(words[at.start].from), s.holderAt(words[at.end-1].to-1)
		m := match{span: at, node: commonAncestor(first, last), negated: negated(words, at)}
		line := s.lineAround(at)
		wholeLines := sameWords(words[line.start:line.end], needle)
		if words[at.start].line != words[at.end-1].line && !wholeLines && !runsOn(first, last) {
			continue
		}
		m.whole = wholeLines || sameWords(s.wordsIn(m.node), needle) && !m.node.isEmphasis()
		matches = append(matches, m)
	}
	return matches
}

// isEmphasis reports whether the node only stresses some words, as search results do.
func (n *Node) isEmphasis() bool {
	return !n.Is(Block) && (n.Tag == "mark" || n.Tag == "em" || n.Tag == "b" || n.Tag == "strong" || n.mentions("highlight", "hit"))
}

// runsOn reports whether text in two elements reads as one, though a line starts between them.
func runsOn(first, last *Node) bool {
	block := func(n *Node) *Node { return n.Closest(func(above *Node) bool { return above.Is(Block) }) }
	return block(first) == block(last) || first.Box.sharesLine(last.Box) && first.Closest((*Node).isCell) == last.Closest((*Node).isCell)
}

// labelled lists the elements whose whole text, or one whole line of it, is the given text.
func (s *Snapshot) labelled(text string) []*Node {
	var nodes []*Node
	for _, m := range s.search(text) {
		if m.whole || s.isOwnText(m) {
			nodes = append(nodes, m.node)
		}
	}
	return inOrder(nodes)
}

// isOwnText reports whether a match is all that its element says, apart from the controls in it.
func (s *Snapshot) isOwnText(m match) bool {
	line := s.lineAround(m.span)
	for i := line.start; i < line.end; i++ {
		w := s.words[i]
		if (i < m.start || i >= m.end) && !w.sign {
			if control := s.holderAt(w.from).Closest((*Node).isPressable); control == nil || control.Holds(m.node) {
				return false
			}
		}
	}
	return true
}

// mentioning lists the elements that hold the text, and only those whose whole text it is if there are any.
func (s *Snapshot) mentioning(text string) []*Node {
	if nodes := s.labelled(text); len(nodes) > 0 {
		return nodes
	}
	var nodes []*Node
	for _, m := range s.search(text) {
		nodes = append(nodes, m.node)
	}
	return inOrder(nodes)
}

// hasOtherNumber reports whether the page has a text's words just once, and with another number: "3 items left" for "4 items left".
// The words are then no paraphrase.
func (s *Snapshot) hasOtherNumber(text string) bool {
	words, needle := s.allWords(), needleOf(text)
	if numbers(needle) == 0 || !slices.ContainsFunc(needle, func(w word) bool { return !w.sign && !isDigit(w.key[0]) }) {
		return false
	}
	alike := func(a, b word) bool { return a.key == b.key || isDigit(a.key[0]) && isDigit(b.key[0]) }
	found := 0
	for start := range max(0, len(words)-len(needle)+1) {
		if run := words[start : start+len(needle)]; run[0].line == run[len(run)-1].line && slices.EqualFunc(run, needle, alike) {
			found++
		}
	}
	return found == 1 && len(s.search(text)) == 0
}

// closestLine returns the line of the scopes that is most like the wanted text, or "".
func closestLine(scopes []*Node, wanted string) string {
	best, bestLikeness := "", 0.35
	for _, scope := range scopes {
		for _, line := range scope.lines() {
			if len(line) > 4*len(wanted)+60 {
				continue
			}
			if l := likeness(line, wanted); l > bestLikeness {
				best, bestLikeness = line, l
			}
		}
	}
	return best
}

// besideSearchWords reports whether the rest of a match's line speaks of a search, as in "0 products match tea".
func (s *Snapshot) besideSearchWords(m match) bool {
	words, line := s.allWords(), s.lineAround(m.span)
	return slices.ContainsFunc(slices.Concat(words[line.start:m.start], words[m.end:line.end]), func(w word) bool {
		return slices.Contains([]string{"search", "searched", "searching", "query", "result", "results", "match", "matches", "matched", "matching", "find", "found"}, w.key)
	})
}

// echoes reports whether a line only repeats what was searched for.
func echoes(line string) bool {
	line = strings.ToLower(line)
	for _, sign := range []string{"results for", "result for", "search for", "searched for", "no results", "no match", "not found", "nothing found", "found for"} {
		if strings.Contains(line, sign) {
			return true
		}
	}
	return false
}
