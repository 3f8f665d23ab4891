package interpret_test

import (
	"fmt"
	"strings"
	"testing"

	"testhand/shared/interpret"
)

func TestTheWordsOfASignInCombineFreely(t *testing.T) {
	const clerk = "<<credential:clerk>>"
	for _, verb := range []string{"Log in", "Sign in", "Login", "Now log on", "Try to sign in", "Log into the hotel system"} {
		for _, who := range []string{"as " + clerk, "using " + clerk, "as the night clerk (" + clerk + ")", "with the clerk's account " + clerk, "as a clerk, using " + clerk, "with " + clerk + " credentials"} {
			for _, form := range []string{"%s %s at /desk", "%s on /desk %s", "At /desk, %s %s", "Open /desk and %s %s"} {
				said := verb
				if !strings.HasPrefix(form, "%s") {
					said = strings.ToLower(strings.TrimPrefix(verb, "Now "))
				}
				if strings.HasPrefix(form, "At") && strings.HasPrefix(verb, "Try") {
					continue
				}
				sentence := fmt.Sprintf(form, said, who)
				if got := plain(interpret.Actions(sentence)); got != "open /desk | sign in as "+clerk {
					t.Errorf("%s was read as: %s", sentence, got)
				}
			}
		}
	}
}

func TestThePartsOfAnActionCombine(t *testing.T) {
	compare(t, interpret.Actions, `
		Log in as ann with the password tulip7 => sign in as ann
		As the clerk, sign in with <<credential:clerk>> => sign in as <<credential:clerk>>
		Enter the clerk's credentials (<<credential:clerk>>) => type "<<credential:clerk.username>>" into the "username" field | type "<<credential:clerk.password>>" into the "password" field
		On the Attic note, click Pin => click "Pin" in the "Attic" note
		In the Rate field enter 5, in the Nights field enter 2 => type "5" into the "Rate" field | type "2" into the "Nights" field
		In the Plan filter, select Bed, and click Apply => select "Bed" in "Plan filter" | click "Apply"
		Click Amend and this time click Keep => click "Amend" | click "Keep"
		Try again with 3 in Nights, then click Book => type "3" into the "Nights" field | click "Book"
		Start typing Att in the Room box => type "Att" into the "Room" box
		Export it by choosing CSV and clicking Go => select "CSV" | click "Go"
		Click Book leaving Surname blank => clear the "Surname" field | click "Book"
		Click the Help link located at the top => click the "Help" link at the top
		Click Yes, cancel it => click "Yes, cancel it"
		Type "Hi" in Remarks and send => type "Hi" into the "Remarks" field | click the "send" button
		Keep Plan as Bed => verify that "Plan" is "Bed"
		Click My bookings => click "My bookings"`)
}

func TestThePartsOfAResultCombine(t *testing.T) {
	compare(t, interpret.Checks, `
		The dialog opens with "Pay" disabled => the dialog is shown | "Pay" in the dialog is not enabled
		The Guest form opens with "Pay" and "Hold" disabled => the "Guest" form is shown | "Pay" with the "Guest" form is not enabled | "Hold" with the "Guest" form is not enabled
		Guest form with Breakfast ticked and Plan set to Bed => the "Guest" form is shown | "Breakfast" with the "Guest" form is checked | "Plan" with the "Guest" form is "Bed"
		Attic and Loft are listed, both with status Free => "Attic" is listed | "Loft" is listed | "status" in the row for "Attic" is "Free" | "status" in the row for "Loft" is "Free"
		Attic is listed too, with 2 in the Spare beds column => "Attic" is listed | "Spare beds" in the row for "Attic" is "2"
		Attic is not tagged quiet => "quiet" in the row for "Attic" is not shown
		Air the rooms and Order a taxi are listed => "Air the rooms" is listed | "Order a taxi" is listed
		Attic is listed; Loft is not => "Attic" is listed | "Loft" is not listed
		Pay button disabled, Plan still Bed => the "Pay" button is not enabled | "Plan" is "Bed"
		I don't see Attic or Loft => "Attic" is not shown | "Loft" is not shown
		"Required" is shown under both Arrival and Departure => "Required" below "Arrival" is shown | "Required" below "Departure" is shown
		Attic is not listed, but Loft is => "Attic" is not listed | "Loft" is listed
		Attic is listed as Free and Loft as Taken => "Attic" is listed | "Free" in the row for "Attic" is shown | "Loft" is listed | "Taken" in the row for "Loft" is shown
		Only Attic, Loft and Cellar are listed => the list has exactly "Attic", "Loft", "Cellar"
		Just Attic and Loft => the list has exactly "Attic", "Loft"
		Attic is suggested => the "Attic" suggestion is shown
		Welcome, Ann => "Welcome, Ann" is shown
		No rooms found => "No rooms found" is shown`)
}

func TestPartsThatChangeTheMeaningStayUnread(t *testing.T) {
	for line := range strings.Lines(`Log in as the clerk
		Log in as <<credential:clerk>> with a wrong password
		Log in as <<credential:clerk>> with the password tulip7
		Log in as <<credential:clerk>> with Google
		Log in as <<credential:clerk>> without the password
		Log in as <<credential:clerk>> in another browser
		Log in as <<credential:clerk>> on the Rates page
		Log in as <<credential:clerk>> twice
		Log in as <<credential:clerk>> and <<credential:guest>>
		Log in as the clerk with the password tulip7
		Manager logs in
		Try again with 3 in Nights
		Try to click Pay
		Rename the room but click Cancel
		Cancel the oldest booking by clicking Cancel
		Click your name`) {
		if got := plain(interpret.Actions(line)); got != "?" {
			t.Errorf("the action %q was read as: %s", line, got)
		}
	}
	for line := range strings.Lines(`Attic and Loft are listed with status Free
		Attic is marked red
		Rooms displayed
		No lag
		no such table: boats
		Layout consistent across browsers`) {
		if got := plain(interpret.Checks(line)); got != "?" {
			t.Errorf("the result %q was read as: %s", line, got)
		}
	}
}

func TestWhatAThingIsShownWithIsLookedForInIt(t *testing.T) {
	compare(t, interpret.Checks, `
		The Extras section is shown with "Towels" => the "Extras" section is shown | "Towels" in the "Extras" section is shown
		The Void dialog opens with a Pay button => the "Void" dialog is shown | the "Pay" button in the "Void" dialog is shown
		"Attic" is shown with "Free" => "Attic" is shown | "Free" in the row for "Attic" is shown
		An error is shown with "Full" => ?`)
}
