package page

import (
	"slices"
	"strings"
)

func (n *Node) isIcon() bool {
	return n.IsControl() && !n.IsField() && strings.IndexFunc(n.Text(), isWordRune) < 0
}

// icons finds controls without words by a word of their tooltip, or by what their picture is called.
func (v View) icons(name string) []*Node {
	words := strings.Fields(strings.ToLower(name))
	if len(words) == 0 {
		return nil
	}
	// A cart's badge is no caption.
	controls := v.Root.All(func(n *Node) bool {
		return seen(n) && (n.IsControl() || n.Tag == "a") && !n.IsField() && len(Key(n.Text())) <= 2
	})
	// "Clear search" is no search icon, whatever its own classes say.
	actsOnIt := func(n *Node) bool {
		return slices.ContainsFunc(n.names(), func(called string) bool {
			return slices.Contains(deeds, firstWord(called)) && !slices.Contains(words, firstWord(called)) && Says(called, name)
		})
	}
	byName := filter(controls, func(n *Node) bool {
		return !actsOnIt(n) && slices.ContainsFunc(n.names(), func(called string) bool { return Says(called, name) })
	})
	if len(byName) > 0 {
		return byName
	}
	// Where a control spells the name out, a picture that only suggests it is another thing.
	if len(named(v.Root.All(func(n *Node) bool { return seen(n) && n.isPressable() && n.hasText() }), name)) > 0 {
		return nil
	}
	drawn := func(n *Node) bool {
		return !slices.ContainsFunc(words, func(w string) bool { return !n.mentions(append(pictureNames(w), w)...) }) && !actsOnIt(n)
	}
	// What the picture is called says more than what its control is called.
	if pictured := filter(controls, func(n *Node) bool { return n.any(drawn) }); len(pictured) > 0 {
		return prefer(pictured, func(n *Node) bool { return n.any(func(inner *Node) bool { return inner != n && drawn(inner) }) })
	}
	return filter(controls, func(n *Node) bool {
		return slices.ContainsFunc(n.names(), func(called string) bool {
			return slices.Contains(picturedDeeds[strings.ToLower(name)], firstWord(called))
		})
	})
}

func firstWord(name string) string {
	first, _, _ := strings.Cut(strings.ToLower(name), " ")
	return first
}

// deeds have pictures of their own, so a control that starts with one does not show the thing that it is done to.
var deeds = strings.Fields("add remove delete clear empty reset cancel close dismiss edit save")

// pictureNames lists what icon sets call the picture for a word.
func pictureNames(word string) []string {
	for _, alike := range []string{
		"menu hamburger burger bars", "close times xmark cross", "delete trash bin", "edit pencil pen", "settings gear cog",
		"add plus", "cart basket", "user profile account person avatar", "notification notifications bell", "search magnifier magnifying",
		"dots ellipsis kebab meatballs", "refresh reload", "help question",
	} {
		if names := strings.Fields(alike); slices.Contains(names, word) {
			return names
		}
	}
	return nil
}

// picturedDeeds has, for a picture, how the name of a control with that picture starts.
var picturedDeeds = map[string][]string{
	"pencil": {"edit", "rename"}, "pen": {"edit", "rename"}, "trash": {"delete", "remove"}, "bin": {"delete", "remove"},
	"trash can": {"delete", "remove"}, "gear": {"settings", "preferences"}, "cog": {"settings", "preferences"},
	"star": {"unstar", "favorite", "favourite", "watch", "unwatch", "bookmark"}, "heart": {"like", "unlike", "favorite", "favourite"},
	"bell": {"notifications"}, "plus": {"add", "new", "create"}, "cross": {"close", "dismiss"}, "x": {"close", "dismiss"},
	"magnifier": {"search"}, "magnifying glass": {"search"}, "dots": {"more", "options", "actions"}, "hamburger": {"menu"},
}

// isLigature reports whether a piece of text is only the name by which an icon font knows a picture.
func (n *Node) isLigature() bool {
	if n.Tag != "" || !seen(n) {
		return false
	}
	font := n.Parent.Tag == "mat-icon" || strings.Contains(n.Parent.Hint, "material-icons") || strings.Contains(n.Parent.Hint, "material-symbols")
	return font && len(strings.Fields(n.data)) == 1
}
