package casefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

// outline shows what a run would use of each case, one part a line.
func outline(file casefile.File) string {
	var out strings.Builder
	line := func(prefix string, value any) {
		if text := fmt.Sprint(value); !slices.Contains([]string{"", "[]", "map[]", "{[] []}"}, text) {
			fmt.Fprintf(&out, "%s%s\n", prefix, strings.ReplaceAll(text, "\n", " ¶ "))
		}
	}
	for _, c := range file.Cases {
		line("", c.ID+": "+c.Title)
		line(" folder ", c.Folder)
		line(" priority ", c.Priority)
		line(" tags ", c.Tags)
		line(" references ", c.References)
		line(" attachments ", c.Attachments)
		line(" given ", strings.Join(c.Preconditions, " / "))
		line(" data ", c.Data)
		line(" parameters ", c.Parameters)
		line(" rows ", c.DataTable)
		for _, step := range c.Steps {
			line(" - ", step.Action)
			line("   with ", step.Data)
			line("   => ", step.Expected)
		}
	}
	for _, problem := range file.Problems {
		line("! ", fmt.Sprintf("row %d: %s", problem.Source.Row, problem.Message))
	}
	return out.String()
}

func parse(t testing.TB, name, content string) casefile.File {
	t.Helper()
	file, err := casefile.Parse(name, []byte(content), casefile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func wantOutline(t *testing.T, file casefile.File, want string) {
	t.Helper()
	if got := outline(file); strings.TrimSpace(got) != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

var fixtures = map[string]string{
	"plain.csv": `
A-1: Sign in
 tags [smoke account]
 given The shop is open. / No one is signed in.
 - Open <<baseUrl>>/login
   => The "Sign in" heading is shown
 - Enter the email address
   with zoë@shop.test
 - Enter <<credential:buyer.password>> in Password
 - Click "Sign in"
   => Welcome is shown
A-2: Send a receipt
 attachments [receipt.pdf]
 - Upload receipt.pdf
   => 404: Not found is not shown`,
	"one-cell.csv": `
C_1: Add a mug
 folder Cart
 given Open the shop
 data Product: Mug
 - Search for the mug
 - Click 'Add' on the first result
   => The badge shows 1
 - Open the cart
   => The mug is listed ¶ The total is $8
C_2: Empty the cart
 folder Cart
 - Open the cart
 - click Empty
 - Go to Account → Orders
   => No order is listed
C_3: Sign out
 folder Account
 - Open the menu
 - Click Sign out
   => Goodbye is shown ¶ The menu is gone`,
	"banners.csv": `
TC-1: Search
 - Type mug
 - Press Enter
   => Two mugs are listed
TC-2: Sort
 given Mugs are listed
 - Sort by price
   => The cheapest is first`,
	"testrail.csv": `
C1: Pay
 folder Checkout/Card
 references [SHOP-1 SHOP-2]
 given The cart holds a mug
 - Enter <<CardHolder>> in <<field_a_b>>
 - Click Pay
   => Paid is shown
C2: Leave
 folder Checkout/Card
 - Click Back
 - Open /a%C3%A9
   => The shop's name is shown`,
	"testrail.xml": `
C1: Pay
 folder Checkout/Card
 priority High
 references [SHOP-1]
 given The cart holds a mug
 - Enter <<Holder>>
   => The name is shown
 - Click Pay
   => [image]
C2: Leave
 folder Checkout/Card
 - Click Back
 - Click Home
   => The shop opens`,
	"xray.csv": `
SHOP-7: Sign in
 tags [smoke account]
 given Signed out
 - Enter the name
   with <<user>>
 - Click Sign in
   => Welcome is shown
3: Search
 - I search for mug
   => a mug is listed
4: Sign out
 - Enter the name
   with <<user>>
 - Click Sign in
   => Welcome is shown
 - Click Sign out
   => Goodbye is shown`,
	"jira.csv": `
SHOP-9: Search
 tags [smoke]
 - Search
   with mug
   => A mug is listed`,
	"zephyr.csv": `
S-T1: Search
 folder Shop/Search
 tags [a b]
 - Enter <<Term>>
 - Press Enter
   => A message says "Two mugs were Found"
S-T2: Order
 data Name: Zoë ¶ Status: new
 - Open the cart
 - Tick the box for the terms
   => Pay is enabled
 - Pay`,
	"zephyr.xml": `
S-T1: Search for <b>
 folder Shop
 tags [smoke]
 references [SHOP-1]
 parameters map[Term:mug]
 - Enter <<Term>> and cups in <<box>>
   => Found ¶ Mug | 8
S-T2: Sign in
 rows {[User] [[a] [b]]}
 - Enter <<User>>
 - Click Go
   => Hello is shown`,
	"azure.csv": `
11: Subscribe
 folder Shop\Mail
 - Open /
   => The shop opens
 - Enter <<email>> or news@shop.test
   => Thanks, <<email>>
unsubscribe: Unsubscribe
 folder Shop
 - Click Stop
 - Confirm
   => Stopped is shown`,
	"qase.csv": `
1: Sign in
 folder Account
 tags [smoke]
 rows {[User Size] [[a M] [b M]]}
 - Enter <<User>>
   with <<Size>>
 - Click "Go"
   => Hello is shown
2: Sign out
 given I am signed in
 - I click Sign out
   => Goodbye is shown`,
	"testlink.xml": `
1: Open the cart
 folder Shop/Cart
 priority High
 tags [smoke]
 given One mug is in it.
 - Click "Cart"
   => <<item>> is listed
2: Again
 folder Shop/Cart
 - Click "Cart"
   => <<item>> is listed`,
	"uipath.csv": `
search: Search
 - Type mug
 - Press Enter
   => Mugs are listed`,
	"shop.feature": `
TC-4: Sign in
 folder Account
 tags [shop TC-4]
 given the shop is open
 rows {[user note] [[zoë ] [a|b odd]]}
 - I enter "<<user>>" and <<credential:buyer.password>>
   => "Hello <<user>>" is shown
 - I click "Sign out"
   => Goodbye is shown
save-an-address: Save an address
 folder Account/Addresses
 tags [shop]
 given the shop is open / I am signed in
 - I fill in the form
   with City: Oslo ¶ Zip: 0150
   => the list shows ¶ Oslo`,
	"headings.md": `
M-1: Sign in
 tags [smoke account]
 given The shop is open
 rows {[user_first_name] [[Zoë] [ ]]}
 - Open {{baseUrl}}/login
   => Sign in is shown
 - Enter <<credential:buyer.password>> and a*b*c in the two fields
   with Name: <<user_first_name>>
 - Click Go
   => Hello <<user_first_name>> is shown
M-2: Search
 - Type mug
 - Press Enter
   => Mugs are listed
TC03: Sort
 - Open the list
 - click Price
   => The cheapest is first
! row 44: left out: this is a bug report`,
	"table.md": `
T_1: Search
 - Type a|b in <input>
 - Press Enter
   => Nothing is found`,
	"front-matter.md": `
F-1: Empty the cart
 tags [smoke cart]
 - Click Empty
   => The cart is empty`,
}

func TestLayoutsAndExports(t *testing.T) {
	for name, want := range fixtures {
		t.Run(name, func(t *testing.T) {
			file, err := casefile.Read(filepath.Join("testdata", name), casefile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			wantOutline(t, file, want)
		})
	}
}

func TestOtherWaysOfSaving(t *testing.T) {
	original := "ID,Title,Step,Expected Result\n1,Café,Öffne 首页,Привет is shown\n,,Click Go,Done\n"
	utf16 := []byte{0xff, 0xfe}
	for _, c := range original {
		utf16 = append(utf16, byte(c), byte(c>>8))
	}
	for name, saved := range map[string]string{
		"semicolons":      strings.ReplaceAll(original, ",", ";"),
		"tabs":            strings.ReplaceAll(original, ",", "\t"),
		"separator line":  "sep=|\n" + strings.ReplaceAll(original, ",", "|"),
		"Windows":         "\ufeff" + strings.ReplaceAll(original, "\n", "\r\n"),
		"UTF-16":          string(utf16),
		"padding":         strings.ReplaceAll(original, ",", "\u00a0 ,\u200b "),
		"title rows":      "Release 4, by module; final\n\n" + original,
		"empty rows":      strings.ReplaceAll(original, "\n", "\n,,,\n"),
		"other headers":   strings.Replace(original, "ID,Title,Step,Expected Result", "TC_NO,test name,ACTIONS,Expcted results", 1),
		"ID as a number":  strings.Replace(original, "\n1,", "\n1.0,", 1),
		"repeated ID":     strings.Replace(original, "\n,,", "\n1,Café,", 1),
		"repeated header": strings.Replace(original, "\n,,", "\nID,Title,Step,Expected Result\n,,", 1),
	} {
		t.Run(name, func(t *testing.T) {
			wantOutline(t, parse(t, "a.csv", saved), "1: Café\n - Öffne 首页\n   => Привет is shown\n - Click Go\n   => Done")
		})
	}
}

func TestStepsInOneCell(t *testing.T) {
	for _, test := range []struct{ steps, results, want string }{
		{"1- Open\n2-Save", "Saved", "Open|Save>Saved"},
		{"Step 1: Open\nStep 2: Save", "Saved", "Open|Save>Saved"},
		{"• Open\n• Save", "Saved", "Open|Save>Saved"},
		{"Open | Type 'a | b'", "Saved", "Open|Type 'a | b'>Saved"},
		{"Open<br>Type '<br>' and <b>x</b>", "Saved", "Open|Type '<br>' and <b>x</b>>Saved"},
		{"1. Set it to 2. 2. Save", "Saved", "Set it to 2.|Save>Saved"},
		{"1. Enter 2.5 at 10:30\n2. Save", "200.", "Enter 2.5 at 10:30|Save>200."},
		{"1. Fill in:\n   1. Name\n   2. City\n2. Save", "Saved", "Fill in:\n1. Name\n2. City|Save>Saved"},
		{"Saves a note\nSteps:\n1. Open\n2. Save", "Saved", "Open|Save>Saved"},
		{"1. A\n2. B\n3. C", "1. a\n2. b\n3. c", "A>a|B>b|C>c"},
		{"1. A\n2. B\n3. C", "1. a\n2. b", "A|B|C>a\nb"},
		{"1. A\n2. B\n3. C", "1. a\n3. c", "A>a|B|C>c"},
		{"1. A\n2. B", "After step 1: a\nStep 2: b", "A>a|B>b"},
		{"Given a cart\nWhen I pay\nThen it is paid", "", "I pay>it is paid"},
	} {
		file := parse(t, "a.csv", "Title,Steps,Expected\nT,\""+test.steps+"\",\""+test.results+"\"\n")
		var got []string
		for _, step := range file.Cases[0].Steps {
			got = append(got, strings.TrimSuffix(step.Action+">"+step.Expected, ">"))
		}
		if strings.Join(got, "|") != test.want {
			t.Errorf("%q gave %q, want %q", test.steps, strings.Join(got, "|"), test.want)
		}
	}
}

func TestSourcesAndOtherColumns(t *testing.T) {
	c := parse(t, "a.csv", fixture(t, "one-cell.csv")).Cases[0]
	if c.Source != (testcase.Source{File: "a.csv", Row: 5}) || len(c.Fields) != 1 || c.Fields["Actual Result"] != "Badge shows 2" {
		t.Errorf("got %v with %v", c.Source, c.Fields)
	}
	for name, want := range map[string]int{"plain.csv": 3, "headings.md": 18, "shop.feature": 10, "testrail.xml": 7} {
		if got := parse(t, name, fixture(t, name)).Cases[0].Steps[1].Row; got != want {
			t.Errorf("%s: the second step is in row %d, want %d", name, got, want)
		}
	}
}

func TestCellsBrokenIntoRows(t *testing.T) {
	file := parse(t, "a.csv", `ID,Title,Steps,Expected
,,1)Open the,
,Find a,list,
P1,mug,2)Search,Found
,,1)Open,
P2,Leave,2)Close,Gone
`)
	wantOutline(t, file, "P1: Find a mug\n - Open the list\n - Search\n   => Found\nP2: Leave\n - Open\n - Close\n   => Gone")
}

func TestChosenColumns(t *testing.T) {
	content := []byte("Nr,Was,Steps,Action,Result,Secret\n1,Search,Old,Type mug,Found,x\n")
	file, err := casefile.Parse("a.csv", content, casefile.Options{Columns: map[string]string{"was": "title", "4": "step", "Result": "expected", "Secret": "ignore"}})
	if err != nil {
		t.Fatal(err)
	}
	wantOutline(t, file, "1: Search\n - Type mug\n   => Found")
	if fields := file.Cases[0].Fields; len(fields) != 1 || fields["Steps"] != "Old" {
		t.Errorf("fields are %v", fields)
	}
	if _, err := casefile.Parse("a.csv", content, casefile.Options{Columns: map[string]string{"step": "Was"}}); err == nil {
		t.Error("an unknown role was accepted")
	}
}

func TestJoinRenamesTakenIDs(t *testing.T) {
	first := parse(t, "a.csv", "ID,Step,Expected\nA,x,y\nA~2,x,y\n")
	all := casefile.Join(first, parse(t, "b.csv", "ID,Step,Expected\nA,x,y\n"))
	want := "b.csv, row 2: the ID A is taken (a.csv, row 2), so this case is called A~3"
	if all.Cases[2].ID != "A~3" || len(all.Problems) != 1 || all.Problems[0].String() != want {
		t.Errorf("got %s", outline(all))
	}
}
