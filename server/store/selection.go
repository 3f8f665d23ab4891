package store

// Selection picks cases: those listed, in that order, and then those that match the filter. Components never match.
type Selection struct {
	Cases  []string    `json:"cases,omitempty" maxItems:"20000"`
	Filter *CaseFilter `json:"filter,omitempty"`
	// Manual lists the picked cases that a person runs, beside those that are marked so themselves.
	Manual []string `json:"manual,omitempty" maxItems:"20000"`
}

// CaseFilter matches cases by all that it sets.
type CaseFilter struct {
	Search      string   `json:"search,omitempty" query:"search" maxLength:"200"`
	Folder      string   `json:"folder,omitempty" query:"folder" maxLength:"500" doc:"This folder and those in it."`
	Tags        []string `json:"tags,omitempty" query:"tag,explode" maxItems:"20"`
	Priority    string   `json:"priority,omitempty" query:"priority" maxLength:"50"`
	LastVerdict string   `json:"last_verdict,omitempty" query:"last_verdict" enum:"passed,failed,blocked,error,none"`
}
