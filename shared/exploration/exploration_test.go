package exploration_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"testhand/shared/exploration"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestABadAssignmentNamesItsField(t *testing.T) {
	const url = "https://app.example.com"
	files := func(name string, count, size int) []exploration.Attachment {
		return slices.Repeat([]exploration.Attachment{{Name: name, Data: make([]byte, size)}}, count)
	}
	for want, a := range map[string]exploration.Assignment{
		"url: write an address":                    {URL: "ftp://app.example.com"},
		"url: take the user name":                  {URL: "https://ann:secret@app.example.com"},
		`origins: "cdn" is not an origin`:          {URL: url, Origins: []string{"cdn"}},
		"credential: choose":                       {URL: url, Access: exploration.WithCredential},
		"flows: there are 13, and the limit is 12": {URL: url, Flows: slices.Repeat([]string{"Buy"}, 13)},
		`kinds: "odd" is not`:                      {URL: url, Kinds: []exploration.Kind{"odd"}},
		"attachments: there are 5":                 {URL: url, Attachments: files("a.txt", 5, 1)},
		`attachments: "a.pdf" is larger than 4 MB`: {URL: url, Attachments: files("a.pdf", 1, exploration.MaxAttachmentBytes+1)},
		"attachments: together they are larger":    {URL: url, Attachments: files("a.pdf", 4, exploration.MaxAttachmentBytes)},
		`attachments: "a.exe" is not a PNG`:        {URL: url, Attachments: files("a.exe", 1, 1)},
		"minutes: it must be from 1 to 480":        {URL: url, Budget: exploration.Budget{Minutes: -1}},
	} {
		err := a.Validate()
		if _, named := errors.AsType[*run.SettingError](err); !named || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	most := exploration.Assignment{URL: url, Access: exploration.BySignUp, Flows: slices.Repeat([]string{"Buy"}, 12), Attachments: files("a.PDF", 3, exploration.MaxAttachmentBytes)}
	if err := most.Validate(); err != nil || !most.Filled().Permissions.Create {
		t.Errorf("got %v, with %+v", err, most.Filled().Permissions)
	}
}

func TestTheMapNestsPagesAndKeepsTextAsText(t *testing.T) {
	reached := exploration.Checkpoint{
		Pages: []exploration.Page{
			{Template: "/", Name: "Home", Area: exploration.Public, Parent: "/a"},
			{Template: "/a", Name: "<script>a</script>", Area: exploration.Public, Parent: "/"},
			{Template: "/in", Name: "Inside", Area: exploration.SignedIn, Parent: "/"},
		},
		Scenarios: []exploration.Scenario{
			{Page: "/a", Status: exploration.Published, Case: testcase.Case{ID: "EXP-001"}}, {Page: "/in", Status: exploration.Planned},
		},
	}
	root := reached.Map("App")
	public, inside := root.Children[0], root.Children[1]
	if root.Cases != 1 || inside.Cases != 0 || len(public.Children) != 1 || public.Children[0].Children[0].Children[0].Case != "EXP-001" {
		t.Errorf("the map is %+v", root)
	}
	var page strings.Builder
	if err := reached.WriteHTML(&page, "App"); err != nil || strings.Contains(page.String(), "<script") || !strings.Contains(page.String(), "EXP-001") {
		t.Errorf("got %v: %s", err, &page)
	}
}
