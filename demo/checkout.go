package demo

const expressFee money = 900

type checkoutPage struct {
	cartPage
	Name, Street, Postcode, Terms field
	Deliveries                    []option
}

func (s *Shop) newCheckoutPage(v visit) checkoutPage {
	return checkoutPage{
		cartPage: s.priced(v.cart),
		Name:     readField(v.r, "name", "Full name"),
		Street:   readField(v.r, "street", "Street address"),
		Postcode: readField(v.r, "postcode", "Postcode"),
		Terms:    readField(v.r, "terms", "I accept the terms of sale"),
		Deliveries: choose(v.r.PostFormValue("delivery"),
			option{Value: "standard", Label: "Standard"}, option{Value: "express", Label: "Express"}),
	}
}

// ExpressFee is what express delivery adds.
func (checkoutPage) ExpressFee() money { return expressFee }

func (s *Shop) showCheckout(v visit) {
	if len(v.cart) == 0 {
		v.redirect("/cart")
		return
	}
	s.render(v, "checkout", "Checkout", s.newCheckoutPage(v))
}

// validate puts a message on each field that is missing, and reports whether none was.
func (s *Shop) validate(page *checkoutPage) bool {
	valid := true
	require := func(f *field, message string) {
		if f.Value == "" {
			f.Error, valid = message, false
		}
	}
	require(&page.Name, "Full name is required")
	require(&page.Street, "Street address is required")
	require(&page.Terms, "Accept the terms to continue")
	if !s.has(PostcodeUnchecked) {
		require(&page.Postcode, "Postcode is required")
	}
	return valid
}

func (s *Shop) placeOrder(v visit) {
	if len(v.cart) == 0 { // also what a form that is sent twice finds
		v.redirect("/cart")
		return
	}
	page := s.newCheckoutPage(v)
	if !s.validate(&page) {
		s.render(v, "checkout", "Checkout", page)
		return
	}
	placed := order{
		Number: lastPastOrder + int(s.placed.Add(1)), Recipient: page.Name.Value,
		Status: "Processing", Items: v.cartCount(), Total: page.Total,
	}
	if v.r.PostFormValue("delivery") == "express" {
		placed.Total += expressFee
	}
	if !s.has(OrderNotSaved) {
		v.orders = append(v.orders[max(0, len(v.orders)+1-maxOrders):], placed)
	}
	v.cart, v.confirmed = nil, &placed
	v.redirect("/confirmation")
}

func (s *Shop) showConfirmation(v visit) {
	if v.confirmed == nil {
		v.redirect("/orders")
		return
	}
	s.render(v, "confirmation", "Order placed", v.confirmed)
}
