package demo

import "slices"

// Bug names a fault that the shop can have.
type Bug string

// The bugs. None shows an error: each leaves a page that looks right.
const (
	WrongTotal        Bug = "wrong-total"
	SearchDropsResult Bug = "search-drops-result"
	PricesSortAsText  Bug = "prices-sort-as-text"
	RemovesWrongLine  Bug = "removes-wrong-line"
	PostcodeUnchecked Bug = "postcode-unchecked"
	OrderNotSaved     Bug = "order-not-saved"
)

// BugInfo describes a bug and names the cases that must fail on it.
type BugInfo struct {
	Bug         Bug
	Description string
	// Case is an ID in Cases, and Goal an ID in Goals.
	Case, Goal string
}

// Bugs lists every bug.
func Bugs() []BugInfo {
	return []BugInfo{
		{WrongTotal, "The total counts each product once, whatever its quantity.", "SHOP-08", "GOAL-01"},
		{SearchDropsResult, "A search with several matches leaves out the last one.", "SHOP-04", "GOAL-02"},
		{PricesSortAsText, "Products sort by price as text, so $120.00 comes before $14.00.", "SHOP-06", "GOAL-03"},
		{RemovesWrongLine, "Remove deletes the cart's first line, whichever was chosen.", "SHOP-09", "GOAL-04"},
		{PostcodeUnchecked, "Checkout accepts an address with no postcode.", "SHOP-10", "GOAL-05"},
		{OrderNotSaved, "An order is confirmed but never reaches the order history.", "SHOP-11", "GOAL-05"},
	}
}

func (s *Shop) has(bug Bug) bool { return slices.Contains(s.config.Bugs, bug) }
