package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

var tagRoles = map[string]string{
	"button": "button", "summary": "button", "textarea": "textbox", "select": "combobox", "img": "img", "svg": "img",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading",
	"table": "table", "tr": "row", "td": "cell", "th": "columnheader", "ul": "list", "ol": "list", "menu": "list",
	"li": "listitem", "dialog": "dialog", "form": "form", "nav": "navigation", "main": "main", "header": "banner",
	"footer": "contentinfo", "aside": "complementary", "fieldset": "group", "details": "group", "section": "region",
	"article": "article", "option": "option", "output": "status", "progress": "progressbar",
}

var inputRoles = map[string]string{
	"button": "button", "submit": "button", "reset": "button", "image": "button",
	"checkbox": "checkbox", "radio": "radio", "file": "file",
}

var roleSynonyms = map[string]string{
	"searchbox": "textbox", "spinbutton": "textbox", "gridcell": "cell", "grid": "table", "treegrid": "table",
	"alertdialog": "dialog", "switch": "checkbox", "menuitemcheckbox": "checkbox", "menuitemradio": "radio",
	"image": "img", "presentation": "", "none": "",
}

func roleOf(n *Node) string {
	if explicit, _, _ := strings.Cut(n.Facts.Role, " "); explicit != "" {
		role, renamed := roleSynonyms[explicit]
		if !renamed {
			return explicit
		}
		if role != "" || n.Tag != "input" && n.Tag != "button" {
			return role
		}
	}
	switch {
	case n.Tag == "input":
		return cmp.Or(inputRoles[n.Type], "textbox")
	case n.Tag == "a" && n.Href != "":
		return "link"
	case n.Is(Editable):
		return "textbox"
	}
	return tagRoles[n.Tag]
}

func (n *Node) hasRole(roles ...string) bool { return slices.Contains(roles, n.Role) }

// IsField reports whether the node holds a value that a user gives.
func (n *Node) IsField() bool {
	return n.hasRole("textbox", "combobox", "checkbox", "radio", "file", "slider") || n.Tag == "select"
}

// TakesText reports whether one can type into the node.
func (n *Node) TakesText() bool {
	return n.Tag == "textarea" || n.Is(Editable) || n.Tag == "input" && inputRoles[n.Type] == ""
}

// IsTick reports whether the node is a checkbox, switch or radio button.
func (n *Node) IsTick() bool { return n.hasRole("checkbox", "radio") }

func (n *Node) isPressable() bool {
	return n.hasRole("button", "link", "tab", "menuitem", "option", "treeitem")
}

// IsControl reports whether the node is there to be used.
func (n *Node) IsControl() bool { return n.isPressable() || n.IsField() || n.Is(Pointer) }

func (n *Node) isCell() bool {
	return n.hasRole("cell", "columnheader", "rowheader") || n.gridRole == "cell" || n.gridRole == "columnheader"
}

func (n *Node) isHeading() bool {
	return n.Role == "heading" || n.Tag == "legend" || n.Tag == "caption" || n.Tag == "summary"
}

// looksLikeHeading also takes the large or so-named text of pages that have no heading elements.
func (n *Node) looksLikeHeading() bool {
	return n.isHeading() || !n.IsControl() && n.hasText() && n.lineCount() == 1 &&
		(n.Is(Large) || n.hinted("title", "heading", "titlebar", "header"))
}

func (n *Node) isDialog() bool {
	return (n.Role == "dialog" || n.Is(Modal) || n.Role == "" && n.hinted("modal", "dialog", "popup")) && n.hasText()
}

// isChrome reports whether the node is part of the frame around a site's pages.
func (n *Node) isChrome() bool {
	if n.hasRole("banner", "contentinfo") {
		return n.Parent.Closest(func(above *Node) bool { return above.hasRole("main", "article", "region", "dialog") }) == nil
	}
	return n.hasRole("navigation", "complementary", "menubar", "tablist") ||
		n.Hint != "" && (n.hinted("nav", "navbar", "breadcrumb", "breadcrumbs", "footer", "pagination", "toc") || n.hinted("sidebar") && !n.isWide())
}

// isWide reports whether the node is too wide to stand at a side. Layouts are often named after their sidebars.
func (n *Node) isWide() bool { return n.Box.Width > max(480, n.snapshot.Viewport.Width/2) }

// InChrome reports whether the node is in the frame around a site's pages: its header, menus or footer.
func (n *Node) InChrome() bool { return n.Closest((*Node).isChrome) != nil }

func (n *Node) inFooter() bool {
	return n.Closest(func(above *Node) bool { return above.Role == "contentinfo" && above.isChrome() }) != nil
}

func (n *Node) isTooltip() bool { return n.Role == "tooltip" }

func (n *Node) isToast() bool {
	return n.hasRole("alert", "status", "dialog") || n.Is(Floating) && n.end-n.index < 40 ||
		n.mentions("toast", "snackbar", "notification", "flash", "growl", "live")
}

func (n *Node) isWarning() bool {
	return !n.IsField() && n.Tag != "label" && !n.isPressable() && len(n.snapshot.text[n.from:n.to]) < 600 &&
		(n.mentions("error", "errors", "errorlist", "errornote", "danger", "invalid") && !n.any((*Node).IsField) ||
			n.isToast() && strings.HasPrefix(strings.ToLower(n.Text()), "error"))
}

func (n *Node) isSuccess() bool {
	return !n.IsControl() && n.mentions("success") && n.Closest(func(above *Node) bool { return above.Role == "row" }) == nil
}

// hints returns the words of each id and class: "site-navBar" gives site, nav, bar.
func (n *Node) hints() [][]string {
	if n.hintWords == nil {
		for name := range strings.FieldsSeq(n.Hint) {
			var spaced strings.Builder
			previous := ' '
			for _, r := range name {
				if !unicode.IsLetter(r) {
					r = ' '
				} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
					spaced.WriteByte(' ')
				}
				spaced.WriteRune(unicode.ToLower(r))
				previous = r
			}
			words := strings.Fields(spaced.String())
			if len(words) > 0 && !slices.Contains([]string{"has", "with", "no", "not", "non", "without", "show", "hide"}, words[0]) {
				n.hintWords = append(n.hintWords, words)
			}
		}
	}
	return n.hintWords
}

// hinted reports whether an id or class says that the node is one of the nouns: "main-sidebar", not "sidebar-toggle".
func (n *Node) hinted(nouns ...string) bool {
	if n.Hint == "" || n.Tag == "body" || n.Tag == "html" {
		return false
	}
	return slices.ContainsFunc(n.hints(), func(words []string) bool {
		last := words[len(words)-1]
		if len(words) > 1 && slices.Contains([]string{"container", "wrapper", "panel", "box", "area", "section"}, last) &&
			slices.Contains(nouns, words[len(words)-2]) {
			return true
		}
		return slices.Contains(nouns, last) || len(words) > 1 && slices.Contains(nouns, words[len(words)-2]+last)
	})
}

// mentions reports whether an id or class has one of the words anywhere.
func (n *Node) mentions(wanted ...string) bool {
	if n.Hint == "" || n.Tag == "body" || n.Tag == "html" {
		return false
	}
	return slices.ContainsFunc(n.hints(), func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(wanted, w) })
	})
}

func (n *Node) hasClass(names ...string) bool {
	return n.Hint != "" && slices.ContainsFunc(n.hints(), func(words []string) bool {
		return slices.Contains(names, words[len(words)-1])
	})
}

// resembles reports whether two elements are made alike, as the entries of a list are.
func (n *Node) resembles(other *Node) bool {
	if n.Tag != other.Tag || n.Role != other.Role {
		return false
	}
	if n.Hint == "" || other.Hint == "" {
		return n.Hint == other.Hint || len(n.childElements()) == len(other.childElements())
	}
	return slices.ContainsFunc(n.hints(), func(words []string) bool {
		return slices.ContainsFunc(other.hints(), func(theirs []string) bool { return slices.Equal(words, theirs) })
	})
}

// isRepeated reports whether the node is one of several blocks made alike.
func (n *Node) isRepeated() bool {
	if n.Parent == nil || !n.Is(Block|Spaced) || n.isCell() || n.Tag == "p" || n.isHeading() {
		return false
	}
	for _, sibling := range n.Parent.Children {
		if sibling != n && sibling.Tag != "" && sibling.hasText() && n.resembles(sibling) {
			return true
		}
	}
	return false
}
