package testcase

import "slices"

// Mailbox is the placeholder for an address at the test mailbox, unless a parameter has that name.
const Mailbox = "mailbox"

// NamesMailbox reports whether the step has <<mailbox>> in it.
func (s Step) NamesMailbox() bool { return namesMailbox(s.Action, s.Data, s.Expected) }

// NamesMailbox reports whether a flat case has <<mailbox>> in it.
func (c Case) NamesMailbox() bool {
	return namesMailbox(c.Data) || namesMailbox(c.Preconditions...) || slices.ContainsFunc(c.Steps, Step.NamesMailbox)
}

func namesMailbox(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		return slices.ContainsFunc(Placeholders(text), func(p Placeholder) bool { return !p.Credential && NameKey(p.Name) == Mailbox })
	})
}
