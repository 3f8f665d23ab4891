package demo

import (
	"cmp"
	"net/url"
	"slices"
)

const (
	lastPastOrder = 1003
	// maxOrders bounds a session's history: one more order drops the oldest.
	maxOrders = 50
)

type order struct {
	Number            int
	Recipient, Status string
	Items             int
	Total             money
}

// pastOrders is the history that every session starts with.
func pastOrders() []order {
	return []order{
		{lastPastOrder - 2, "Noor Haddad", "Delivered", 1, 6800},
		{lastPastOrder - 1, "Sam Okafor", "Cancelled", 2, 1700},
		{lastPastOrder, "Alex Lindqvist", "Shipped", 3, 14800},
	}
}

// column is a heading of the orders table, and the link that sorts by it.
type column struct {
	Label, Link string
	// Sorted is a value of aria-sort, or empty.
	Sorted string
}

type ordersPage struct {
	Columns map[string]column
	Orders  []order
}

func orderings() map[string]func(a, b order) int {
	return map[string]func(a, b order) int{
		"Order":     func(a, b order) int { return cmp.Compare(a.Number, b.Number) },
		"Recipient": func(a, b order) int { return cmp.Compare(a.Recipient, b.Recipient) },
		"Status":    func(a, b order) int { return cmp.Compare(a.Status, b.Status) },
		"Items":     func(a, b order) int { return cmp.Compare(a.Items, b.Items) },
		"Total":     func(a, b order) int { return cmp.Compare(a.Total, b.Total) },
	}
}

func (s *Shop) showOrders(v visit) {
	compare, by, descending := orderings(), v.r.FormValue("sort"), v.r.FormValue("dir") == "desc"
	if compare[by] == nil {
		by, descending = "Order", true
	}
	page := ordersPage{Columns: map[string]column{}, Orders: slices.SortedStableFunc(slices.Values(v.orders), compare[by])}
	if descending {
		slices.Reverse(page.Orders)
	}
	for label := range compare {
		query, sorted := url.Values{"sort": {label}}, ""
		switch {
		case label == by && descending:
			sorted = "descending"
		case label == by:
			sorted = "ascending"
			query.Set("dir", "desc")
		}
		page.Columns[label] = column{label, "/orders?" + query.Encode(), sorted}
	}
	s.render(v, "orders", "Orders", page)
}
