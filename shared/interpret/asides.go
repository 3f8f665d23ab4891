package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

const (
	repeated  = "again|once_again|once_more|one_more_time|a_second_time|as_well|too|when_asked|when_prompted"
	untouched = "without saving|touching|changing|clicking|interacting_with|entering|typing|filling|filling_in|selecting|logging_in|signing_in [it|anything|any_data|any_value|any_values|any_details|any_field|any_fields] [in]"
	aims      = "open|close|expand|collapse|confirm|save|submit|continue|proceed|sort|dismiss|cancel|show|hide|reveal|select|finish|apply|" +
		"log_in|sign_in|search|edit|delete|remove|send|view|see|display|download|export|add|create|clear|reset|filter|upload|log_out|sign_out"
)

// asideRules read what testers say around an action, and leave the {core} to the other rules.
func asideRules() []rule[actions] {
	return []rule[actions]{
		newRule("{core} @aside:"+repeated, func(m *match) (actions, bool) {
			all, ok := m.core()
			return all, ok && !m.slot("aside").has(token.capitalised) && !m.slot("core").last().is("try")
		}),
		newRule("{start} again|once_more {place}", func(m *match) (actions, bool) {
			m.set("core", slices.Concat(m.slot("start"), m.slot("place")))
			all, ok := m.pointerCore()
			return all, ok && m.slot("place")[0].isLower(scopeWords...) && !m.slot("start").last().is("try") && all[0].Target != nil && len(all[0].Target.Where) > 0
		}),
		newRule("{core} [,] leaving|with {fields} empty|blank|left_empty|left_blank", func(m *match) (actions, bool) {
			emptied, isField := apply(m.parser, m.actions, slices.Concat(words("leave"), m.slot("fields"), words("empty")))
			all, ok := m.pointerCore()
			return append(emptied, all...), ok && isField
		}),
		newRule("{core} twice", func(m *match) (actions, bool) {
			once, ok := m.pointerCore()
			return slices.Concat(once, once), ok
		}),
		newRule("{core} [,] "+untouched, (*match).core),
		newRule(untouched+" [,] {core}", (*match).core),
		newRule("{core} @aside:to @aim:"+aims+" [{object}]", purpose),
		newRule("{core} [,] instead_of|rather_than|,_not {other}", func(m *match) (actions, bool) {
			all, ok := m.pointerCore()
			_, isTarget := m.target(m.slot("other"))
			return all, ok && isTarget
		}),
		newRule("{start} that_is|which_is [displayed|shown|located|visible] {place}", func(m *match) (actions, bool) {
			m.set("core", slices.Concat(m.slot("start"), m.slot("place")))
			all, ok := m.pointerCore()
			if !ok || all[0].Target == nil || m.slot("start")[min(2, len(m.slot("start"))):].hasLower("in", "on", "of", "for") {
				return nil, false // The words may be about another thing than the one to click.
			}
			t := all[0].Target
			return all, len(t.Where) == 0 && t.Edge != "" || len(t.Where) > 0 && t.Where[0].Of.Noun != ""
		}),
		newRule("$click|hover|double-click|right-click {rest}", remarked),
		newRule("{aim} by @means:clicking|pressing|tapping|hitting|entering|typing|selecting|choosing|picking|ticking|unticking|dragging {rest}", bySteps),
		newRule("{aim} using|via|with {control}", func(m *match) (actions, bool) {
			t, ok := m.target(m.slot("control"))
			return actions{{Do: action.Click, Target: &t}}, ok && isAim(m.slot("aim")) && t.Name != "" &&
				(t.Kind == action.Button || t.Kind == action.Icon || t.Kind == action.Link) && m.slot("aim")[0].is("remove", "delete", "export", "download", "save", "submit", "send", "archive", "approve", "reject")
		}),
		newRule("try|attempt [again] [to] {attempt}", attempt),
		newRule("$someone logs|signs in {who}", func(m *match) (actions, bool) {
			all, ok := signIn(m)
			return all, ok && all[len(all)-1].Value != ""
		}),
	}
}

// plainVerb turns "clicking" into "click", if that is a verb of the grammar's.
func plainVerb(t token) token {
	root, cut := strings.CutSuffix(t.word, "ing")
	if !cut || !t.lowerCase() || root == "" {
		return t
	}
	for _, verb := range []string{root, root + "e", root[:len(root)-1]} {
		if slices.Contains(verbs, verb) {
			return words(verb)[0]
		}
	}
	return t
}

// isAim reports whether words such as "Export the list" say what steps are for, and pick nothing out.
func isAim(aim tokens) bool {
	picks := func(t token) bool {
		return !t.lowerCase() || selectors[t.word] || (t.is(vagueWords...) || t.is(functionWords...)) && !t.is("the", "a", "an") || t.is(clauseWords...) || strings.HasSuffix(t.word, "est")
	}
	return len(aim) <= longestLabel && (aim[0].isCommand() || aim[0].is("filter")) && !aim[0].is("verify", "check", "ensure", "validate", "test") && !aim[1:].has(picks)
}

// bySteps reads "Export it by clicking CSV", where the steps say it all.
func bySteps(m *match) (actions, bool) {
	aim := m.slot("aim")
	if !isAim(aim) {
		return nil, false
	}
	steps := slices.Clone(m.whole[len(aim)+1:])
	for i := range steps {
		if i == 0 || steps[i-1].is("and", "then", ",") {
			steps[i] = plainVerb(steps[i])
		}
	}
	all := m.sentenceActions(steps, nil)
	return all, !slices.ContainsFunc(all, isUnread)
}

// attempt reads "Try to log in" and "Try opening /admin". Any other attempt may be meant to find its control unusable.
func attempt(m *match) (actions, bool) {
	ts := m.slot("attempt")
	all, ok := apply(m.parser, m.actions, slices.Concat(tokens{plainVerb(ts[0])}, ts[1:]))
	if !ok {
		return nil, false
	}
	last := all[len(all)-1]
	return all, last.Do == action.Open && last.Value != "" || last.Do == action.SignIn && last.Value+last.Password != ""
}

// core reads the action proper. The aside may yet be the end of a caption, as in "Run again".
func (m *match) core() (actions, bool) {
	all, ok := apply(m.parser, m.actions, m.slot("core"))
	if !ok || !m.has("aside") || len(all) != 1 || all[0].Do != action.Click {
		return all, ok
	}
	if t := *all[0].Target; !t.Quoted && t.Noun == "" && len(t.Where) == 0 && t.Name != "" {
		t.Phrase = t.Name + " " + slices.Concat(m.slot("aside"), m.slot("aim"), m.slot("object")).String()
		all[0].Target = &t
	}
	return all, true
}

// pointerCore is core for one click or key. Typed text has no asides, since they could be a part of it.
func (m *match) pointerCore() (actions, bool) {
	all, ok := m.core()
	return all, ok && len(all) == 1 && slices.Contains([]action.Verb{action.Click, action.DoubleClick, action.RightClick, action.Hover, action.Press}, all[0].Do)
}

// purpose reads "to expand it". One that names an outcome, as "to open the Orders page" does, is a claim, and is refused.
func purpose(m *match) (actions, bool) {
	object := m.slot("object")
	plain := len(object) == 1 && (object[0].is("it", "them") || object[0].lowerCase() && strings.HasSuffix(object[0].word, "s")) ||
		len(object) == 2 && (object[0].is("the", "a", "an", "your") && object[1].lowerCase() || object[0].is("by") && m.word("aim") == "sort") ||
		len(object) == 0 && !m.slot("core").last().is("go", "back", "return", "switch", "skip", "jump", "proceed", "continue", "add")
	if !plain || m.slot("aim")[0].capitalised() {
		return nil, false
	}
	return m.pointerCore()
}

// remarked reads a click that ends in brackets: its place, its looks, or what it is not.
func remarked(m *match) (actions, bool) {
	ts := m.whole
	core, remark := ts[:len(ts)-1], bracketedWords(ts.last())
	switch {
	case len(remark) == 0:
		return nil, false
	case remark[0].isLower("not"):
		core = slices.Concat(core, words(","), remark)
	case len(remark) == 3 && remark[0].is("the") && remark[1].is(looks...) && remark[2].is("one", "button"):
	case asPlace(remark) != nil:
		core = slices.Concat(core, asPlace(remark))
	default:
		return nil, false
	}
	return apply(m.parser, m.actions, core)
}

func bracketedWords(t token) tokens {
	if t.kind != bracketed {
		return nil
	}
	return tokenize(t.text)
}

// asPlace returns a remark such as "top right" as a phrase of place, or nil.
func asPlace(remark tokens) tokens {
	switch {
	case len(remark) < 2 || remark.has(token.changesMeaning):
	case remark[0].isLower("top", "bottom", "upper", "lower", "left", "right"):
		return slices.Concat(words("at", "the"), remark)
	case remark[0].isLower("in", "on", "at", "under", "below", "above", "next", "inside"):
		return remark
	}
	return nil
}
