package demo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// money is an amount in cents.
type money int

func (m money) String() string { return fmt.Sprintf("$%d.%02d", m/100, m%100) }

// product is a thing for sale. Its ID also names its drawing in static/art.svg.
type product struct {
	ID, Name, Blurb string
	Price           money
	SoldOut         bool
}

func catalogue() []product {
	return []product{
		{"stoneware", "Stoneware Mug", "Glazed by hand", 1400, false},
		{"teapot", "Glass Teapot", "With a steel infuser", 3400, false},
		{"lamp", "Desk Lamp", "Warm, dimmable light", 12000, false},
		{"notebook", "Dotted Notebook", "Opens flat", 850, false},
		{"enamel", "Enamel Mug", "Made for the campfire", 1150, false},
		{"backpack", "Canvas Backpack", "Waxed against the rain", 6800, false},
		{"travel", "Travel Mug", "Stays hot all morning", 2200, false},
		{"lantern", "Storm Lantern", "Burns all night", 2900, true},
	}
}

type productsPage struct {
	Query    string
	Sorts    []option
	Products []product
}

func (s *Shop) showProducts(v visit) {
	query, order := strings.TrimSpace(v.r.FormValue("q")), v.r.FormValue("sort")
	products := s.search(query)
	s.sortProducts(products, order)
	s.render(v, "products", "Products", productsPage{
		Query: query, Products: products,
		Sorts: choose(order,
			option{Label: "Featured"}, option{Value: "name", Label: "Name"},
			option{Value: "low", Label: "Price: low to high"}, option{Value: "high", Label: "Price: high to low"}),
	})
}

func (s *Shop) search(query string) []product {
	// "mugs" finds each mug.
	stem := strings.ToLower(query)
	if len(stem) > 3 {
		stem = strings.TrimSuffix(stem, "s")
	}
	found := slices.DeleteFunc(catalogue(), func(p product) bool { return !strings.Contains(strings.ToLower(p.Name), stem) })
	if s.has(SearchDropsResult) && query != "" && len(found) > 1 {
		return found[:len(found)-1]
	}
	return found
}

func (s *Shop) sortProducts(products []product, order string) {
	byPrice := func(a, b product) int { return cmp.Compare(a.Price, b.Price) }
	if s.has(PricesSortAsText) {
		byPrice = func(a, b product) int { return cmp.Compare(a.Price.String(), b.Price.String()) }
	}
	switch {
	case order == "name":
		slices.SortFunc(products, func(a, b product) int { return cmp.Compare(a.Name, b.Name) })
	case order == "low":
		slices.SortFunc(products, byPrice)
	case order == "high":
		slices.SortFunc(products, func(a, b product) int { return byPrice(b, a) })
	case s.config.Restyle:
		slices.Reverse(products)
	}
}
