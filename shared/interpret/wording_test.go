package interpret_test

import (
	"strings"
	"testing"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

func TestWaysToSayAnAction(t *testing.T) {
	compare(t, interpret.Actions, `
		Begin at /lobby => open /lobby
		Type /lobby in the address bar and press Enter => open /lobby | pause 0s
		Setup → Rates → Winter => go to "Setup" | go to "Rates" | go to "Winter"
		Lastly, click Reserve => click "Reserve"
		Go ahead and press Reserve => click "Reserve"
		Once "Ready" is shown, click Reserve => wait until "Ready" is shown | click "Reserve"
		Click Rooms, then on Spare keys => click "Rooms" | click "Spare keys"
		Click Rooms followed by Rates => click "Rooms" | click "Rates"
		Click Attic a second time to collapse it => click "Attic"
		Click Back to edit => click "Back to edit"
		Click Book Again => click "Book Again"
		Press Tab twice => press Tab | press Tab
		Press Ctrl+K to search => press Control+k
		Click Hold rather than Book => click "Hold"
		Click "Amend" (in the Attic row) => click "Amend" in the row for "Attic"
		Click Void, and Yes in the dialog => click "Void" | click "Yes" in the dialog
		Look at the Extras panel without changing anything => look at the "Extras" panel
		Confirm the deletion by clicking "Void it" => click "Void it"
		Answer No => click "No"
		Click link Rates => click the "Rates" link
		Click the booking called Spring Fair => click the "Spring Fair" booking
		Expand the linen folder => expand the "linen" folder
		Click the button with the bell icon => click the "bell" icon
		Click the three-dot menu in the Attic row => click the "dots" icon in the row for "Attic"
		Click the Amend link that is shown in the Attic row => click the "Amend" link in the row for "Attic"
		Click "Rates" right column link => click the "Rates" link at the right
		Enter any valid voucher in Code => type the Test Data for "valid voucher" into the "Code" field
		Find the Attic row => look at the row for "Attic"
		Nights = 3, Wish = late arrival, then click Reserve => type "3" into the "Nights" field | type "late arrival" into the "Wish" field | click "Reserve"
		Guest field: type ottilie => type "ottilie" into the "Guest" field
		Type sea view in Remarks => type "sea view" into the "Remarks" field
		Type spare voucher in Voucher => type the Test Data for "spare voucher" into the "Voucher" field
		Type expired voucher in Remarks => type the Test Data for "expired voucher" into the "Remarks" field
		Enter the city Bergen => type "Bergen" into the "city" field
		Enter 2 in Nights and tab out => type "2" into the "Nights" field | press Tab
		Set Dish to Bread and Butter => type "Bread and Butter" into the "Dish" field
		Overwrite the default Floor with 4 => type "4" into the "Floor" field
		Erase whatever is in the dialog's text box => clear the text box in the dialog
		Search for Attic using the Rooms box => type "Attic" into the "Rooms" box | press Enter
		Tick the boxes for Attic and Cellar => tick the checkbox next to "Attic" | tick the checkbox next to "Cellar"
		Click the Heating switch to turn it on => tick the "Heating" switch
		Scroll down until "Extras" is visible => scroll "Extras"
		Wait for the "Booked" message => wait until the "Booked" message is shown`)
}

func TestWaysToSayAResult(t *testing.T) {
	compare(t, interpret.Checks, `
		Back on the Arrivals page => the "Arrivals" page is shown
		You are sent to Guest list => the "Guest list" page is shown
		Arrivals page opens and shows "Attic" => the "Arrivals" page is shown | "Attic" is shown
		"Attic" is shown on the Arrivals page => "Attic" in the "Arrivals" page is shown | the "Arrivals" page is shown
		Footer shows Hotel Nord => "Hotel Nord" in the footer is shown
		Heading reads Arrivals => the heading is "Arrivals"
		The screen says No rooms left yet => "No rooms left yet" is shown
		You are told "Room held" => "Room held" is shown
		A warning appears under Nights, saying "Too many" => the "Too many" warning below "Nights" is shown
		Error: "Too many" and you stay on the Booking page => the "Too many" error is shown | the "Booking" page is shown
		"Arrivals" heading => the "Arrivals" heading is shown
		Room 2 of 9 => "Room 2 of 9" is shown
		A menu with "Void" appears => the menu is shown | "Void" in the menu is shown
		There is no Reserve button => the "Reserve" button is not shown
		No warnings => the warning is not shown
		Attic has vanished => "Attic" is not shown
		Neither Attic nor Cellar is listed => "Attic" is not listed | "Cellar" is not listed
		Neither Sauna nor Pool is ticked => "Sauna" is not checked | "Pool" is not checked
		Sauna is ticked, Pool unticked => "Sauna" is checked | "Pool" is not checked
		"Sauna" is ticked by default in the Extras panel => "Sauna" in the "Extras" panel is checked
		Reserve is shown but not clickable => "Reserve" is shown | "Reserve" is not enabled
		"Release" is shown instead of "Hold" => "Release" is shown | "Hold" is not shown
		The Hold button is replaced by Release => the "Release" button is shown | the "Hold" button is not shown
		Plan changes to Board => "Plan" is "Board"
		Plan is Board, not Bed => "Plan" is "Board" | "Plan" is not "Bed"
		Last cleaned = Never, Key: brass-door => "Last cleaned" is "Never" | "Key" is "brass-door"
		Status is Not cleaned => "Status" is "Not cleaned"
		Lift shows Up => "Lift" is "Up"
		The Rates tab opens => the "Rates" tab is selected
		The Reserve button becomes available => the "Reserve" button is shown | the "Reserve" button is enabled
		Attic is listed as "Vacant" => "Attic" is listed | "Vacant" in the row for "Attic" is shown
		There is an Attic row with a Rate of 90 => the row for "Attic" is shown | "Rate" in the row for "Attic" is "90"
		The Attic row shows Vacant and 90 => "Vacant" in the row for "Attic" is shown | "90" in the row for "Attic" is shown
		The row for "Attic" has Plan "Bed" => "Plan" in the row for "Attic" is "Bed"
		The Plan of "Attic" is Bed => "Plan" in the row for "Attic" is "Bed"
		Plan is Bed in the Attic row => "Plan" in the row for "Attic" is "Bed"
		Attic row: Plan = Bed, Rate = 90 => "Plan" in the row for "Attic" is "Bed" | "Rate" in the row for "Attic" is "90"
		Attic has an Amend link => the "Amend" link in the row for "Attic" is shown
		Its rate is 90 => "rate" in it is "90"
		4 rooms listed, Attic first => the list has 4 entries | "Attic" is the 1st entry
		Cellar is at the bottom of the Rooms table => "Cellar" in the "Rooms" table is the last entry
		The first two are, in this order: Attic, Cellar => "Attic" is the 1st entry | "Cellar" is the 2nd entry
		Attic, then Cellar, then Porch => the page has in order "Attic", "Cellar", "Porch"
		First name is Ottilie => "First name" is "Ottilie"
		Attic is the only room left => the list has exactly "Attic"
		Only Attic and Cellar are shown => the list has exactly "Attic", "Cellar"
		The Rooms table is sorted descending by Rate => the "Rate" column in the "Rooms" table is sorted descending`)
}

func TestNoWordThatMattersIsPassedOver(t *testing.T) {
	for line := range strings.Lines(`Click the Rate header to sort descending
		Click "Rates" to open the Seasons page
		Click "Amend" (not the first one)
		Do not click Reserve again
		Close the booking with "No show"
		Confirm with <<word>>
		Answer "7"
		Search for a room
		Search for Attic in Annex
		Replace "Attic" with "Loft"
		Delete everything in the basket
		Set up access to Rates
		Move to Archive
		Back to top
		Nights > 3
		Voucher: too short
		Enter phone (Numeric)
		Find the cheapest room`) {
		if got := plain(interpret.Actions(line)); got != "?" {
			t.Errorf("the action %q was read as: %s", line, got)
		}
	}
	for line := range strings.Lines(`Balance drops to 5
		Plan changes from Bed to Board
		Balance: at least 5
		Result: Pass
		Cheapest is first
		Attic is immediately above Cellar
		Attic is the first column
		Attic is the only red row
		There are 3 rows, all vacant
		Attic is listed with rate over 90
		Attic is not listed with plan Bed
		The dialog opens with a Name field and Pay disabled
		A dialog with "Pay" is not shown
		The Rates link goes to Seasons
		The Annex column has 2 cards
		"Booked" is shown within 2 seconds
		"Booked" is shown (in green)
		In the dialog, the URL contains /pay
		Password is hidden
		Nothing is listed`) {
		if got := plain(interpret.Checks(line)); got != "?" {
			t.Errorf("the result %q was read as: %s", line, got)
		}
	}
}

func TestAResultWithNoSubjectIsAboutWhatTheStepLooksAt(t *testing.T) {
	for _, c := range []struct{ action, expected, want string }{
		{"Look at Plan", "Bed, Board", `"Plan" is "Bed, Board"`},
		{"Look at Plan", `"Bed"`, `"Plan" is "Bed"`},
		{"Look at the Nights field", "The value is 3", `the "Nights" field is "3"`},
		{"Look at the Reserve button", "Disabled", `it is not enabled`},
		{"Check the Attic row", "Vacant", `the row for "Attic" contains "Vacant"`},
		{"Look at Plan", "Looks correct", "?"},
		{"Click Plan", "Bed", "?"},
		{"Observe the number of rows in the Rooms table", "3", "?"},
	} {
		if got := plain(interpret.Step(testcase.Step{Action: c.action, Expected: c.expected}).Checks); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAQuotationKeepsItsLineBreaks(t *testing.T) {
	got := interpret.Actions("Type \"Towels\n- Soap\" into Remarks\nClick \"Save\"")
	if len(got) != 2 || got[0].Value != "Towels\n- Soap" || got[1].Do != action.Click {
		t.Errorf("got %s", plain(got))
	}
	if got := plain(interpret.Actions("Click \"Save\nClick \"Close\"")); got != `? | click "Close"` {
		t.Errorf("a quotation that never closes gave %s", got)
	}
}

func TestASignInMayHaveOnlyAPassword(t *testing.T) {
	if a := interpret.Actions("Sign in using password <<word>>")[0]; a.Do != action.SignIn || a.Value != "" || a.Password != "<<word>>" {
		t.Errorf("got %+v", a)
	}
}
