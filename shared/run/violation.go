package run

// Violation is an accessibility rule that a page breaks, as axe-core reports it.
type Violation struct {
	Rule   string `json:"rule"`
	Impact string `json:"impact" enum:"minor,moderate,serious,critical"`
	// Tolerated says that its impact is below the level that the check asked for.
	Tolerated bool   `json:"tolerated,omitempty"`
	Help      string `json:"help"`
	HelpURL   string `json:"help_url,omitempty"`
	// Advice says how to mend the first of the elements.
	Advice string `json:"advice,omitempty"`
	// Count is how many elements break the rule, and Elements are the first of them.
	Count    int        `json:"count"`
	Elements []Offender `json:"elements"`
}

// Offender is an element that breaks a rule.
type Offender struct {
	// Markup is its opening tag and short text, without any value.
	Markup string `json:"markup"`
	// Path is a CSS selector, with » where it enters a frame or a shadow root.
	Path string `json:"path"`
}
