package interpret

import "strings"

var (
	copulas   = strings.Fields("is are be been am isn't aren't get gets remain remains stay stays become becomes")
	negations = strings.Fields("not never isn't aren't shouldn't doesn't don't won't mustn't longer cannot can't")
	modals    = strings.Fields("should must will shall does do has have can now still also both all then no again already immediately automatically successfully just directly")
)

func auxiliaries(ts tokens) int {
	n := 0
	for n < len(ts) && (!ts[n].capitalised() || ts[n].raw == "NOT") && (ts[n].is(copulas...) || ts[n].is(negations...) || ts[n].is(modals...)) {
		n++
	}
	// "Can be selected" is about what is possible, and says nothing of the page as it is.
	if ts[:n].hasWord("can", "cannot", "can't") && (n == len(ts) || !ts[n].is("see", "seen")) {
		return 0
	}
	return n
}

func (m *match) readVerb(ts tokens, kind string) bool {
	m.not, m.modal = false, len(ts) > 0
	copula := false
	m.plural = len(ts) > 0 && ts[0].is("remain", "stay", "become", "get")
	for i, t := range ts {
		determiner := t.is("no") && (i+1 == len(ts) || !ts[i+1].is("longer"))
		possessive := t.is("has", "have") && !ts[i:].hasWord("been")
		if determiner || possessive {
			return false
		}
		copula = copula || t.is(copulas...)
		m.not = m.not != t.is(negations...)
		m.plural = m.plural || t.is("are", "aren't", "both")
	}
	return copula == (kind == "<is>")
}
