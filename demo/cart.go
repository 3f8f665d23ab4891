package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

const maxQuantity = 9

// line is one product in a cart.
type line struct {
	product
	Quantity int
}

// Amount is what the line costs.
func (l line) Amount() money { return l.Price * money(l.Quantity) }

// Quantities are the choices in the line's select.
func (l line) Quantities() []option {
	var options []option
	for n := 1; n <= maxQuantity; n++ {
		options = append(options, option{Value: strconv.Itoa(n), Label: strconv.Itoa(n), Selected: n == l.Quantity})
	}
	return options
}

type cartPage struct {
	Lines []line
	Total money
}

func (s *Shop) priced(cart []line) cartPage {
	page := cartPage{Lines: cart}
	for _, l := range cart {
		if s.has(WrongTotal) {
			l.Quantity = 1
		}
		page.Total += l.Amount()
	}
	return page
}

func (s *session) cartCount() int {
	count := 0
	for _, l := range s.cart {
		count += l.Quantity
	}
	return count
}

// chosenLine is the place in the cart of the product that the form names, or -1.
func (v visit) chosenLine() int {
	return slices.IndexFunc(v.cart, func(l line) bool { return l.ID == v.r.PostFormValue("product") })
}

func (s *Shop) showCart(v visit) { s.render(v, "cart", "Cart", s.priced(v.cart)) }

// addToCart answers the page's script, which updates the badge and shows a toast without loading a page.
func (s *Shop) addToCart(v visit) {
	products := catalogue()
	i := slices.IndexFunc(products, func(p product) bool { return p.ID == v.r.PostFormValue("product") })
	if i < 0 || products[i].SoldOut {
		http.Error(v.w, "That product is not for sale.", http.StatusBadRequest)
		return
	}
	toast := products[i].Name + " added to your cart"
	switch place := v.chosenLine(); {
	case place < 0:
		v.cart = append(v.cart, line{products[i], 1})
	case v.cart[place].Quantity < maxQuantity:
		v.cart[place].Quantity++
	default:
		toast = fmt.Sprintf("You can order at most %d of each product", maxQuantity)
	}
	v.w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(v.w).Encode(map[string]any{"count": v.cartCount(), "toast": toast})
}

func (s *Shop) setQuantity(v visit) {
	quantity, err := strconv.Atoi(v.r.PostFormValue("quantity"))
	if err != nil || quantity < 1 || quantity > maxQuantity {
		http.Error(v.w, fmt.Sprintf("The quantity must be from 1 to %d.", maxQuantity), http.StatusBadRequest)
		return
	}
	if place := v.chosenLine(); place >= 0 {
		v.cart[place].Quantity = quantity
	}
	v.redirect("/cart")
}

func (s *Shop) removeFromCart(v visit) {
	if place := v.chosenLine(); place >= 0 {
		if s.has(RemovesWrongLine) {
			place = 0
		}
		v.cart = slices.Delete(v.cart, place, place+1)
		v.toast = "Item removed"
	}
	v.redirect("/cart")
}
