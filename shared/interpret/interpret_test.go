package interpret_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// plain joins the plain words of actions or checks, with "?" for what was not read.
func plain[T fmt.Stringer](all []T) string {
	var texts []string
	for _, one := range all {
		text := one.String()
		switch v := any(one).(type) {
		case action.Action:
			if !(interpret.Reading{Actions: []action.Action{v}}).Complete() {
				text = "?"
			}
		case action.Check:
			if v.That == action.Unchecked {
				text = "?"
			}
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " | ")
}

// compare checks a table with a line of "sentence => reading" for each shape.
func compare[T fmt.Stringer](t *testing.T, read func(string) []T, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		sentence, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if got := plain(read(strings.ReplaceAll(sentence, `\n`, "\n"))); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", sentence, got, want)
		}
	}
}

func TestActions(t *testing.T) {
	compare(t, interpret.Actions, `
		Visit /rooms/12 => open /rooms/12
		Open the application URL (https://hotel.test) in any supported browser => open https://hotel.test
		Launch the website => open
		Navigate to the Bookings page => go to the "Bookings" page
		Go to Setup > Rates => go to "Setup" | go to "Rates"
		Refresh the screen => reload
		Navigate back => back
		Switch to the new tab => switch to the newest tab
		Return to the previous tab => switch to the previous tab
		Switch to the second window => switch to the 2nd tab
		Enter bob in the Username or Email Address field => type "bob" into the "Username or Email Address" field
		Pick "Wales" from the Country or Region dropdown => select "Wales" in the "Country or Region" dropdown
		Guest Name: ottilie => type "ottilie" into the "Guest Name" field
		Step 2: Nights: 3, Guests: 2 => type "3" into the "Nights" field | type "2" into the "Guests" field
		Email: o@hotel.test\nConfirm password: <<word>> => type "o@hotel.test" into the "Email" field | type "<<word>>" into the "Confirm password" field
		Phone or Email: "not known" => type "not known" into the "Phone or Email" field
		Step 1: Click Save => click "Save"
		Floor: 4\nClick Save => type "4" into the "Floor" field | click "Save"
		Click Save\nFloor: 4 => click "Save" | ?
		Observe the order of the rooms => look at the page
		Check the number of guests => look at the page
		Observe the number of rows in the Arrivals table => look at the "Arrivals" table
		Observe the state of the Reserve button => look at the "Reserve" button
		Check the state of "Breakfast" => look at "Breakfast"
		Look at the number of guests field => look at the "number of guests" field
		Look at "Order of service" => look at "Order of service"
		3. User clicks on 'Book now' => click "Book now"
		Tap the Reserve button => click the "Reserve" button
		Click Reset all filters => click "Reset all filters"
		Click Save and exit => click "Save and exit"
		Click "Amend" in the row for Ottilie => click "Amend" in the row for "Ottilie"
		Click "Pay" in the displayed dialog => click "Pay" in the dialog
		Click the bin icon next to Suite 4 => click the "bin" icon next to "Suite 4"
		Click the "Careers" footer link => click the "Careers" link in the footer
		Click Homepage => click "Homepage"
		Click the last room => click the last room
		On the left menu, Click "Rates" => click "Rates" in the menu at the left
		Click Setup, then Seasons => click "Setup" | click "Seasons"
		Double-click "Garden room" => double-click "Garden room"
		Right-click the "Attic" row => right-click the row for "Attic"
		Move the mouse over "Offers" => hover "Offers"
		Collapse the Extras section => collapse the "Extras" section
		Drag "Linen" below "Towels" => drag "Linen" below "Towels"
		Scroll down to the bottom => scroll bottom
		Press Shift+Tab => press Shift+Tab
		Press the "Enter" button on the keyboard => press Enter
		Type "Oslo" into the Destination field => type "Oslo" into the "Destination" field
		Enter Nights: 3, Guests: 2 => type "3" into the "Nights" field | type "2" into the "Guests" field
		Fill in Surname with Okonkwo => type "Okonkwo" into the "Surname" field
		Enter Bread and Butter in Dish => type "Bread and Butter" into the "Dish" field
		Enter a bad email (e.g. x@y) in Contact => type "x@y" into the "Contact" field
		Set Floor: 4 => type "4" into the "Floor" field
		Change Floor to: 5 => type "5" into the "Floor" field
		Enter a valid voucher code => type the Test Data for "valid voucher code" into the "voucher code" field
		Enter surname in the Surname field => type the Test Data for "surname" into the "Surname" field
		Enter new password => type the Test Data for "new password" into the "new password" field
		Fill the Contact field with an invalid email => type the Test Data for "invalid email" into the "Contact" field
		Enter email & password => type the Test Data for "email" into the "email" field | type the Test Data for "password" into the "password" field
		Type the correct credentials => type the Test Data for "valid username" into the "username" field | type the Test Data for "valid password" into the "password" field
		Leave Arrival and Departure blank => clear the "Arrival" field | clear the "Departure" field
		Do not enter an email => clear the "email" field
		Pick "Floor" from the Group by dropdown => select "Floor" in the "Group by" dropdown
		Pick "Twin" from the Bed dropdown => select "Twin" in the "Bed" dropdown
		From the Bed dropdown choose "Twin" => select "Twin" in the "Bed" dropdown
		Check the "Breakfast" checkbox => tick the "Breakfast" checkbox
		Leave the Parking checkbox unchecked => untick the "Parking" checkbox
		Attach "passport.png" => upload "passport.png"
		Click "Void" and confirm => click "Void" | accept
		Enter Ottilie in Guest and save => type "Ottilie" into the "Guest" field | click the "save" button
		Submit the form => click the "Submit" button
		Edit the booking somehow and save => ?
		Sign in as <<credential:clerk>> => sign in as <<credential:clerk>>
		Open the app and Login => open | sign in
		Enter "nope" in Password and login => type "nope" into the "Password" field | click the "Log in" button
		Sign out => sign out
		Remember the booking number as <<booking>> => note "booking number" as <<booking>>
		Pause for 2 seconds => pause 2s
		Wait until "Ready" is shown => wait until "Ready" is shown
		In the dialog, verify that "Sure?" is shown => verify that "Sure?" in the dialog is shown
		I should see "Booked" => verify that "Booked" is shown
		Inspect the Extras panel => look at the "Extras" panel
		Bribe the porter, then click "Leave" => ? | click "Leave"`)
}

func TestChecks(t *testing.T) {
	compare(t, interpret.Checks, `
		"Room held" should be visible => "Room held" is shown
		"No vacancies" shown => "No vacancies" is shown
		Warning message with text - 'Card refused' is displayed => the "Card refused" warning message is shown
		Show error 'Too many guests' => the "Too many guests" error is shown
		Error: guest already exists => the "guest already exists" error is shown
		The system displays an error message => the error message is shown
		No error is shown under the Guest field => the error below the "Guest" field is not shown
		"Held" or "Booked" is shown => "Held" is shown, or "Booked" is shown
		"Held" is shown and "Booked" is not => "Held" is shown | "Booked" is not shown
		The list does not contain "Attic" or "Cellar" => "Attic" in the list is not listed | "Cellar" in the list is not listed
		The dialog is not closed => the dialog is shown
		The user cannot see "Rates" => "Rates" is not shown
		"Hold" changes to "Release" => "Release" is shown | "Hold" is not shown
		"Late fee" is not shown for 3 seconds => "Late fee" is not shown for 3s
		The user is sent to the Arrivals page => the "Arrivals" page is shown
		Redirects to the Arrivals page => the "Arrivals" page is shown
		Arrivals loads => the "Arrivals" page is shown
		The Arrivals page (/arrivals) is shown => the url ends with "/arrivals"
		User is signed out and taken to the Welcome page => the user is not signed in | the "Welcome" page is shown
		User not logged in => the user is not signed in
		URL = https://hotel.test/done => the url is "https://hotel.test/done"
		The page title is "Arrivals" => the page title is "Arrivals"
		Balance is €40.00 => "Balance" is "€40.00"
		Username or Email Address contains "bob" => "Username or Email Address" contains "bob"
		The Phone or Email field is empty => the "Phone or Email" field is empty
		User visibility is set to Public => "User visibility" is "Public"
		User Display Name is "Ann" => "User Display Name" is "Ann"
		User status is Active => "User status" is "Active"
		User is logged in => the user is signed in
		User sees "Rates" => "Rates" is shown
		Balance is not 0 => "Balance" is not "0"
		The Nights field shows "1" by default => the "Nights" field is "1"
		The Voucher field shows nothing => the "Voucher" field is empty
		"Twin" is selected in the Bed dropdown => the "Bed" dropdown is "Twin"
		The Reserve button is Disabled => the "Reserve" button is not enabled
		Heating is Disabled => "Heating" is "Disabled"
		The Reserve button is visible and enabled => the "Reserve" button is shown | the "Reserve" button is enabled
		The Guest field has focus => the "Guest" field is focused
		The password is shown as dots => "password" is masked
		The row for Attic shows Vacant => "Vacant" in the row for "Attic" is shown
		The table has four rows => the table has 4 entries
		Only Attic and Cellar are listed => the list has exactly "Attic", "Cellar"
		"Attic" is listed above "Cellar" => the page has in order "Attic", "Cellar"
		Rooms are sorted by rate, high to low => the "rate" column is sorted descending
		"bill.pdf" is downloaded => the "bill.pdf" file is downloaded
		"Booked" is shown and the porter is happy => "Booked" is shown | ?`)
}

func TestPreconditions(t *testing.T) {
	compare(t, interpret.Precondition, `
		The site is reachable => open
		User is signed in and on the Arrivals page => sign in | go to the "Arrivals" page
		Signed in as <<credential:clerk>> => sign in as <<credential:clerk>>
		Arrivals page loaded => go to the "Arrivals" page
		A room was booked last week => ?
		Role: Clerk => ?
		User is on the Arrivals page with at least one guest => ?`)
}

func TestWhatMustStayUnread(t *testing.T) {
	for line := range strings.Lines(`Do not click "Pay"
		Click "Pay" if it is offered
		Click "Pay" three times
		Click "Amend" (third row)
		Click the heart icon on any room
		Click the link that opens the map
		Click a Vacant room
		Click "Pay
		Click anywhere
		Click "Next" and proceed
		Press the Down key to move through the rooms
		Drag element to another position
		Enter 500 chars in Remarks for the guest who is late
		Enter random text
		Set Nights to more than 30
		Leave both fields empty
		Select rating
		Select future To Date
		Select "Bed" as "Twin"
		Log in with Apple and Google
		Log in with an expired account
		In the dialog, verify that the URL contains /pay
		If a banner appears:\nClick "Close"
		Click Save or Cancel
		Click the Save or Cancel button
		Tick Breakfast or Dinner
		Enter Tea or Coffee in Drink
		Enter bob in the Name field or the Email field
		Enter bob in Name in Billing or Delivery
		Note: slow
		Precondition: Admin
		Expected: Saved
		Expected Result: "Saved"
		Step 1: lighthouse
		Step A: lighthouse
		https://hotel.test/rooms
		URL: https://hotel.test
		Staging: https://hotel.test
		Staging: <<baseUrl>>
		Login page: Admin
		Clerk: Approve Booking
		Clerk: books a room
		Delete guest: Ann
		Verify Total: 5
		User sees: "Saved"
		Breakfast: checked
		Surname: Empty
		Surname: any name
		Click the "Ann" delete button
		Observe the order of the rooms for Ann
		Use component "Check in"
		Call "Check in" with room=1, nights=2`) {
		sentence := strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n")
		if got := plain(interpret.Actions(sentence)); got != "?" {
			t.Errorf("the action %q was read as: %s", sentence, got)
		}
	}
	for line := range strings.Lines(`"Twin" cannot be selected
		The dialog can be closed
		Balance is correct
		Plan is Bed or Board
		Held or Booked is not shown
		The Save or Cancel button is disabled
		User is Active
		User still is Active
		User sees Balance is 5
		User Confirms Balance is 5
		User can see Balance is 5
		The "main" branch button is not shown
		Balance is 5 more
		Balance is $XX.XX
		Balance is Unchanged
		Arrival is DD/MM/YYYY
		"Hello, [guest name]" is shown
		"Booked" is shown in green
		"Booked" is shown only once
		"Booked" is shown if the card is good
		Either "Held" or "Booked" is shown
		Matching rooms appear
		Proper Heading is displayed
		Row is removed from the table
		New record appears in the table
		The previous menu closes
		Rooms 2 and 3 remain selected
		Sidebar stays open
		The header has rounded corners
		Guest list page loads with every guest
		The row for Attic shows Vacant in green
		The Arrivals page opens in a new tab
		None of these is shown:\n"Attic"\n"Cellar"`) {
		sentence := strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n")
		if got := plain(interpret.Checks(sentence)); got != "?" {
			t.Errorf("the result %q was read as: %s", sentence, got)
		}
	}
}

func TestOnlyALiteralCanContradict(t *testing.T) {
	for sentence, want := range map[string]bool{
		`"Booked" is shown`: true, `Booking confirmed is shown`: false,
		`Balance is 40`: true, `Plan is Bed and Board for Two`: false, `Plan is Room of the week`: false,
		`User lands on the "Arrivals" page`: true, `User lands on the "Arrivals Page"`: false, `User lands on the "Home" page`: false,
	} {
		if c := interpret.Checks(sentence)[0]; (c.Literal || c.Subject.Quoted) != want {
			t.Errorf("%s: a literal is wanted: %v, but got %+v", sentence, want, c)
		}
	}
}

func TestVerifyNeedsSomethingToExpect(t *testing.T) {
	if interpret.Step(testcase.Step{Action: "Verify the balance"}).Complete() {
		t.Error("a verification was read as a mere look")
	}
	if !interpret.Step(testcase.Step{Action: "Verify the balance", Expected: "Balance is 0"}).Complete() {
		t.Error("the expected result says what to verify")
	}
}

func TestALookAtAnAspectLosesNothing(t *testing.T) {
	for _, c := range []struct {
		action, expected string
		complete         bool
	}{
		{"Observe the order of the rooms", `"Attic" appears above "Cellar"`, true},
		{"Observe the state of the Reserve button", "It is disabled", true},
		{"Observe the number of rooms", "It is 3", false},
		{"Check the order of the rooms", "", false},
	} {
		if interpret.Step(testcase.Step{Action: c.action, Expected: c.expected}).Complete() != c.complete {
			t.Errorf("%+v", c)
		}
	}
}

func TestTyposAreMendedInOwnWordsOnly(t *testing.T) {
	compare(t, interpret.Actions, `
		Clcik the Reserve buton => click the "Reserve" button
		Selct "Twin" from the Bed dropdwon => select "Twin" in the "Bed" dropdown
		Type buton in the Remarks fieeld => type "buton" into the "Remarks" field
		Click "Selct" => click "Selct"
		Click the Mesage link => click the "Mesage" link
		Clock the Reserve button => ?`)
	compare(t, interpret.Checks, `"visble" shoud be visble => "visble" is shown`)
}

func TestDataFor(t *testing.T) {
	for _, c := range []struct{ step, own, whole, want string }{
		{"Enter a valid email address", "", "Email: o@hotel.test", "o@hotel.test"},
		{"Enter the email", "Email: own", "Email: whole", "own"},
		{"Enter the voucher code", "SPRING", "", "SPRING"},
		{"Enter the voucher code", "any expired code", "", "none"},
		{"Enter an invalid email in Contact", "", "Valid email: o@hotel.test", "none"},
		{"Enter a different password in Repeat", "", "Password: first", "none"},
	} {
		got, found := interpret.DataFor(interpret.Actions(c.step)[0], nil, testcase.ParseData(c.own), testcase.ParseData(c.whole))
		if !found {
			got = "none"
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestNeeds(t *testing.T) {
	c := testcase.Case{Steps: []testcase.Step{
		{Action: "Enter <<early>> in A, <<given>> in B and <<today>> in C"},
		{Action: "Note the booking number as <<booking>>", Expected: `"<<booking>>" is shown`},
		{Action: "Note the rate as <<early>>"},
		{Action: "Sign in as <<credential:clerk>>"},
	}}
	credentials, unknown := interpret.Needs(c, map[string]string{"given": ""})
	var names []string
	for _, use := range slices.Concat(credentials, unknown) {
		names = append(names, use.Name)
	}
	if !slices.Equal(names, []string{"clerk", "early"}) {
		t.Errorf("got %q", names)
	}
}
