package testcase_test

import (
	"reflect"
	"testing"

	"testhand/shared/testcase"
)

func TestParseData(t *testing.T) {
	pairs := func(texts ...string) (data testcase.Data) {
		for i := 0; i < len(texts); i += 2 {
			data.Pairs = append(data.Pairs, testcase.Pair{Key: texts[i], Value: texts[i+1]})
		}
		return data
	}
	for text, want := range map[string]testcase.Data{
		"":                           {},
		" n/a ":                      {},
		"Not Applicable":             {},
		"(Leave empty)":              {Blank: true},
		"mug":                        {Bare: "mug"},
		`"  "`:                       {Bare: "  "},
		"-5":                         {Bare: "-5"},
		"10:30":                      {Bare: "10:30"},
		"01/02/2030":                 {Bare: "01/02/2030"},
		"Anne-Marie":                 {Bare: "Anne-Marie"},
		"Admin > Users":              {Bare: "Admin > Users"},
		"<script>x</script>":         {Bare: "<script>x</script>"},
		"https://shop.test/?a=b":     {Bare: "https://shop.test/?a=b"},
		"<<credential:a.password>>":  {Bare: "<<credential:a.password>>"},
		"buyer / s3cret!":            pairs("username", "buyer", "password", "s3cret!"),
		"buyer / (empty)":            pairs("username", "buyer", "password", ""),
		"Name: Zoë | Zip: (blank)":   pairs("Name", "Zoë", "Zip", ""),
		"1) user - a-b\n2) time=1:2": pairs("user", "a-b", "time", "1:2"),
		"• URL: https://shop.test":   pairs("URL", "https://shop.test"),
		"City: Oslo, Norway, Zip: 1": pairs("City", "Oslo, Norway", "Zip", "1"),
		`Note: "a, b: c | d"`:        pairs("Note", "a, b: c | d"),
		"Password -\n12345":          pairs("Password", "12345"),
		"Name:\nCity->Oslo\nZip>1":   pairs("Name", "", "City", "Oslo", "Zip", "1"),
		"Size: 30\"\nany colour":     {Pairs: []testcase.Pair{{Key: "Size", Value: `30"`}}, Bare: "any colour"},
	} {
		if got := testcase.ParseData(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
