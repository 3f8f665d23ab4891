package casefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"testhand/shared/testcase"
)

// imageMark stands for a picture, so that a result given only as one does not pass for "nothing to check".
const imageMark = "[image]"

var (
	wholeHTML  = regexp.MustCompile(`(?is)^<(p|div|ol|ul|table)\b[^<>]*>.*</(p|div|ol|ul|table)>$`)
	lineBreak  = regexp.MustCompile(`(?i)<br\s*/?>`)
	mailLink   = regexp.MustCompile(`\s<mailto:[^<>\s]+>`)
	styleTag   = regexp.MustCompile(`(?i)^</?(b|strong|i|em|u|kbd|code|span|sub|sup|mark|small)\b`)
	codeFence  = regexp.MustCompile("^\\s*(```|~~~)[\\w-]*\\s*$")
	whiteSpace = regexp.MustCompile(`\s+`)
	heldPlace  = regexp.MustCompile("\x01(\\d+)\x02")
	escapeCode = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)

	// Blocks are left alone: the numbers of a list mean something here.
	inlineMarkdown = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...))
)

// text turns a cell's markup into plain text. In a plain sheet, tags are taken for something to type,
// unless the whole cell is HTML.
func (d *dialect) text(cell string, declared []string) string {
	cell = tidy(cell)
	if d.markup == markupNone && (d.exact || !strings.ContainsAny(cell, "<&")) {
		return cell
	}
	return tidy(outsidePlaceholders(cell, func(cell string) string {
		switch {
		case d.markup == markupHTML || (!d.exact && wholeHTML.MatchString(cell)):
			return htmlText(cell, declared)
		case d.markup == markupMarkdown:
			return markdownText(cell)
		}
		cell = mailLink.ReplaceAllString(strings.ReplaceAll(cell, "&nbsp;", " "), "")
		return strings.Join(splitOutsideQuotes(cell, lineBreak), "\n")
	}))
}

// outsidePlaceholders hides placeholders from change, behind control characters that tidy text never has.
func outsidePlaceholders(source string, change func(string) string) string {
	if !strings.Contains(source, "<<") && !strings.Contains(source, "{{") {
		return change(source)
	}
	var held []string
	var rest strings.Builder
	for _, part := range testcase.Split(source) {
		if part.Raw == part.Text {
			rest.WriteString(part.Raw)
			continue
		}
		fmt.Fprintf(&rest, "\x01%d\x02", len(held))
		held = append(held, part.Raw)
	}
	return heldPlace.ReplaceAllStringFunc(change(rest.String()), func(place string) string {
		if i, err := strconv.Atoi(place[1 : len(place)-1]); err == nil && i < len(held) {
			return held[i]
		}
		return ""
	})
}

func markdownText(source string) string {
	var lines []string
	fenced := false
	for _, line := range strings.Split(source, "\n") {
		switch {
		case codeFence.MatchString(line):
			fenced = !fenced
		case fenced || !strings.ContainsAny(line, "\\`*_[<&"):
			lines = append(lines, line)
		case !tableRule.MatchString(line):
			lines = append(lines, line[:indent(line)]+markdownLine([]byte(line)))
		}
	}
	return strings.Join(lines, "\n")
}

func markdownLine(line []byte) string {
	var out strings.Builder
	var write func(node ast.Node)
	write = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Text:
			if value := string(node.Value(line)); node.IsRaw() {
				out.WriteString(value)
			} else {
				out.WriteString(escapeCode.ReplaceAllStringFunc(value, unescapeMarkdown))
			}
		case *ast.AutoLink:
			out.Write(node.Label(line))
		case *ast.Image:
			out.WriteString(imageMark)
		case *ast.RawHTML:
			if tag := node.Segments.Value(line); !styleTag.Match(tag) {
				out.Write(lineBreak.ReplaceAll(tag, []byte("\n")))
			}
		default:
			for child := node.FirstChild(); child != nil; child = child.NextSibling() {
				write(child)
			}
		}
	}
	write(inlineMarkdown.Parse(text.NewReader(line)))
	return out.String()
}

func unescapeMarkdown(code string) string {
	if code[0] == '\\' {
		return code[1:]
	}
	return html.UnescapeString(code)
}

// htmlText keeps lines, list numbers and the cells of tables. A <var> with a declared name is a parameter.
func htmlText(source string, declared []string) string {
	if !strings.Contains(source, "<") {
		return html.UnescapeString(source)
	}
	w := htmlWriter{lineStart: true}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for previous := atom.Atom(0); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		token := tokens.Token()
		switch {
		case token.Type == html.CommentToken || previous == atom.Style:
		case token.Type == html.TextToken && previous == atom.Var && slices.Contains(declared, token.Data):
			w.write("<<" + token.Data + ">>")
		case token.Type == html.TextToken:
			w.write(whiteSpace.ReplaceAllString(token.Data, " "))
		case token.DataAtom == 0 && !strings.Contains(token.Data, ":"): // not HTML, as in "Enter <your name>"
			w.write(raw)
		default:
			w.tag(token.DataAtom, token.Type == html.EndTagToken)
		}
		if previous = 0; token.Type == html.StartTagToken {
			previous = token.DataAtom
		}
	}
	return w.out.String()
}

type htmlWriter struct {
	out strings.Builder
	// lists holds the next number of each open list, or 0 for bullets.
	lists     []int
	lineStart bool
	inCell    bool
	// prefix goes before the next text, so that <li><p> stays on one line.
	prefix string
}

func (w *htmlWriter) write(text string) {
	if w.lineStart || w.prefix != "" {
		text = strings.TrimLeft(text, " ")
	}
	if text != "" {
		w.out.WriteString(w.prefix + text)
		w.lineStart, w.prefix = false, ""
	}
}

func (w *htmlWriter) newLine() {
	if !w.lineStart && !w.inCell {
		w.out.WriteByte('\n')
		w.lineStart = true
	}
}

func (w *htmlWriter) tag(tag atom.Atom, closing bool) {
	switch tag {
	case atom.Img:
		w.write(imageMark)
	case atom.Td, atom.Th:
		if w.inCell = !closing; w.inCell && !w.lineStart {
			w.prefix = " | "
		}
	case atom.Tr, atom.Table:
		w.inCell, w.prefix = false, ""
		w.newLine()
	case atom.Ol, atom.Ul:
		w.newLine()
		switch {
		case closing:
			w.lists = w.lists[:max(len(w.lists)-1, 0)]
		case tag == atom.Ol:
			w.lists = append(w.lists, 1)
		default:
			w.lists = append(w.lists, 0)
		}
	case atom.Li:
		w.newLine()
		if w.prefix = ""; !closing {
			w.prefix = w.nextMarker()
		}
	case atom.Br, atom.P, atom.Div, atom.Pre, atom.Blockquote, atom.Hr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.newLine()
	}
}

func (w *htmlWriter) nextMarker() string {
	depth := max(len(w.lists)-1, 0)
	margin := strings.Repeat("  ", min(depth, maxDepth))
	if len(w.lists) == 0 || w.lists[depth] == 0 {
		return margin + "- "
	}
	w.lists[depth]++
	return fmt.Sprintf("%s%d. ", margin, w.lists[depth]-1)
}
