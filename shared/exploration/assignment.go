// Package exploration holds what an explorer is asked to do, how far it has come, and the map that it draws.
package exploration

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"testhand/shared/origin"
	"testhand/shared/run"
)

// Limits of an Assignment.
const (
	MaxFlows           = 12
	MaxFlowBytes       = 1000
	MaxNotesBytes      = 8000
	MaxOrigins         = 20
	MaxAttachments     = 4
	MaxAttachmentBytes = 4 << 20
	MaxAttachedBytes   = 12 << 20
	maxURLBytes        = 2000
)

// Assignment is what to explore, and what may be done there. Where it runs is a run.Settings of its own.
type Assignment struct {
	URL string `json:"url" doc:"Where to start: an http or https address."`
	// Origins are the app's other origins, such as its API's.
	Origins []string `json:"origins,omitempty" doc:"Other origins that belong to the app."`
	Access  Access   `json:"access,omitempty" enum:"none,credential,sign_up"`
	// Credential names the account, if Access is WithCredential.
	Credential string `json:"credential,omitempty" maxLength:"100"`
	// Flows are the workflows to cover. With none, the explorer finds its own.
	Flows []string `json:"flows,omitempty" doc:"Up to 12 workflows to cover. They need a model."`
	// Kinds are the sorts of case to write. None means all.
	Kinds       []Kind       `json:"kinds,omitempty" enum:"positive,negative,variation,boundary,validation,recovery,accessibility"`
	Permissions Permissions  `json:"permissions,omitzero"`
	Notes       string       `json:"notes,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Budget      Budget       `json:"budget,omitzero"`
}

// Access is how the explorer gets in. The zero value is Anonymous.
type Access string

// The ways in.
const (
	Anonymous      Access = "none"
	WithCredential Access = "credential"
	BySignUp       Access = "sign_up" // turns on Permissions.Create
)

// Kind is a sort of case.
type Kind string

// The kinds.
const (
	Positive      Kind = "positive"
	Negative      Kind = "negative"
	Variation     Kind = "variation"
	Boundary      Kind = "boundary"
	Validation    Kind = "validation"
	Recovery      Kind = "recovery"
	Accessibility Kind = "accessibility"
)

// Kinds lists every Kind.
func Kinds() []Kind {
	return []Kind{Positive, Negative, Variation, Boundary, Validation, Recovery, Accessibility}
}

// Permissions say which of the app's data may change.
type Permissions struct {
	Create bool `json:"create,omitempty"`
	Edit   bool `json:"edit,omitempty"`
	Delete bool `json:"delete,omitempty"`
}

// Any reports whether anything may change.
func (p Permissions) Any() bool { return p.Create || p.Edit || p.Delete }

// Attachment is a file that tells a model about the app.
type Attachment struct {
	Name string `json:"name" maxLength:"200"`
	Data []byte `json:"data,omitempty"`
}

// MediaType goes by the file's name, and is empty for a sort of file that cannot be attached.
func (a Attachment) MediaType() string {
	const office = "application/vnd.openxmlformats-officedocument."
	return map[string]string{
		".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp", ".pdf": "application/pdf",
		".docx": office + "wordprocessingml.document", ".xlsx": office + "spreadsheetml.sheet",
		".txt": "text/plain", ".md": "text/plain", ".csv": "text/plain", ".tsv": "text/plain", ".json": "text/plain",
	}[strings.ToLower(path.Ext(a.Name))]
}

// Budget bounds an exploration. A zero is the default.
type Budget struct {
	Minutes    int `json:"minutes,omitempty" doc:"Working time. The default is 15."`
	Pages      int `json:"pages,omitempty" doc:"Pages to open while mapping. The default is 150."`
	Cases      int `json:"cases,omitempty" doc:"The default is 100."`
	ModelCalls int `json:"model_calls,omitempty" doc:"The default is 60."`
}

// Time is the working time.
func (b Budget) Time() time.Duration { return time.Duration(b.Minutes) * time.Minute }

// Filled returns the assignment with its defaults in place.
func (a Assignment) Filled() Assignment {
	b := a.Budget
	a.Budget = Budget{cmp.Or(b.Minutes, 15), cmp.Or(b.Pages, 150), cmp.Or(b.Cases, 100), cmp.Or(b.ModelCalls, 60)}
	a.URL, a.Access = strings.TrimSpace(a.URL), cmp.Or(a.Access, Anonymous)
	a.Permissions.Create = a.Permissions.Create || a.Access == BySignUp
	if len(a.Kinds) == 0 {
		a.Kinds = Kinds()
	}
	return a
}

// AppOrigins returns the origins that the explorer stays on.
func (a Assignment) AppOrigins() (origin.Set, error) {
	return origin.Parse(strings.Join(append([]string{a.BaseURL()}, a.Origins...), " "))
}

// BaseURL is the origin of the starting address: the baseUrl that the cases are written for.
func (a Assignment) BaseURL() string {
	base, _ := origin.Of(a.URL)
	return base
}

func bad(field, format string, values ...any) error {
	return &run.SettingError{Field: field, Problem: fmt.Sprintf(format, values...)}
}

// Validate returns a *run.SettingError for the first thing that is wrong.
func (a Assignment) Validate() error {
	a = a.Filled()
	address, err := url.Parse(a.URL)
	switch {
	case err != nil || a.BaseURL() == "" || len(a.URL) > maxURLBytes:
		return bad("url", "write an address that starts with http:// or https://, such as https://staging.example.com")
	case address.User != nil:
		return bad("url", "take the user name and password out of the address, and choose a credential")
	case len(a.Origins) > MaxOrigins:
		return bad("origins", "there are %d, and the limit is %d", len(a.Origins), MaxOrigins)
	case !slices.Contains([]Access{Anonymous, WithCredential, BySignUp}, a.Access):
		return bad("access", "%q is not one of none, credential and sign_up", a.Access)
	case a.Access == WithCredential && a.Credential == "":
		return bad("credential", "choose the credential to sign in with")
	case a.Access != WithCredential && a.Credential != "":
		return bad("credential", "it is used only when the access is by credential")
	case len(a.Flows) > MaxFlows:
		return bad("flows", "there are %d, and the limit is %d. Leave some for another exploration", len(a.Flows), MaxFlows)
	case len(a.Notes) > MaxNotesBytes:
		return bad("notes", "they are longer than %d characters. Attach a file instead", MaxNotesBytes)
	}
	if _, err := a.AppOrigins(); err != nil {
		return bad("origins", "%v", err)
	}
	for i, flow := range a.Flows {
		if strings.TrimSpace(flow) == "" || len(flow) > MaxFlowBytes {
			return bad("flows", "describe flow %d in 1 to %d characters", i+1, MaxFlowBytes)
		}
	}
	for _, kind := range a.Kinds {
		if !slices.Contains(Kinds(), kind) {
			return bad("kinds", "%q is not one of %v", kind, Kinds())
		}
	}
	return cmp.Or(validateAttachments(a.Attachments), a.Budget.validate())
}

func validateAttachments(files []Attachment) error {
	if len(files) > MaxAttachments {
		return bad("attachments", "there are %d, and the limit is %d", len(files), MaxAttachments)
	}
	total := 0
	for _, file := range files {
		switch total += len(file.Data); {
		case file.MediaType() == "":
			return bad("attachments", "%q is not a PNG, JPEG, WebP, PDF, DOCX, XLSX or text file", file.Name)
		case len(file.Data) == 0:
			return bad("attachments", "%q is empty", file.Name)
		case len(file.Data) > MaxAttachmentBytes:
			return bad("attachments", "%q is larger than %d MB", file.Name, MaxAttachmentBytes>>20)
		case total > MaxAttachedBytes:
			return bad("attachments", "together they are larger than %d MB", MaxAttachedBytes>>20)
		}
	}
	return nil
}

func (b Budget) validate() error {
	for _, limit := range []struct {
		field           string
		value, min, max int
	}{{"minutes", b.Minutes, 1, 480}, {"pages", b.Pages, 1, 1000}, {"cases", b.Cases, 1, 500}, {"model_calls", b.ModelCalls, 3, 2000}} {
		if limit.value < limit.min || limit.value > limit.max {
			return bad(limit.field, "it must be from %d to %d", limit.min, limit.max)
		}
	}
	return nil
}
