package readiness

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// missingInputs lists the parameters, credentials and files that the case lacks.
func (r *review) missingInputs() []Finding {
	var findings []Finding
	credentials, unknown := interpret.Needs(r.Case, r.values)
	base := testcase.NameKey(testcase.BaseURL)
	namesBase := slices.ContainsFunc(unknown, func(use interpret.Use) bool { return testcase.NameKey(use.Name) == base })
	if namesBase || r.needsAddress && r.values[base] == "" {
		findings = append(findings, Finding{MissingParameter, "The app's address is not known.", "Give --param baseUrl=URL"})
	}
	for _, use := range unknown {
		if testcase.NameKey(use.Name) != base {
			findings = append(findings, Finding{MissingParameter, use.String() + " has no value.", "Give --param " + use.Name + "=VALUE"})
		}
	}
	// A run resolves the default credential whether or not a step asks for it.
	if name := r.config.DefaultCredential; name != "" {
		credentials = append(credentials, interpret.Use{Placeholder: testcase.Placeholder{Name: name, Credential: true}})
	}
	for _, use := range credentials {
		if f, missing := r.missingCredential(use.Placeholder); missing && !slices.Contains(findings, f) {
			findings = append(findings, f)
		}
	}
	for _, name := range r.Attachments {
		if r.config.HasAttachment == nil || !r.config.HasAttachment(r.Case, name) {
			findings = append(findings, Finding{MissingAttachment, "An attachment is not there.", "Put " + action.Quote(name) + " beside the case file"})
		}
	}
	return findings
}

func (r *review) missingCredential(p testcase.Placeholder) (Finding, bool) {
	f := Finding{MissingCredential, "There is no source of credentials.", "Set the credential " + action.Quote(p.Name)}
	if r.config.Credential == nil {
		return f, true
	}
	err := r.config.Credential(p)
	if err != nil {
		f.Message = fmt.Sprintf("A credential is missing: %v.", err)
	}
	return f, err != nil
}

// missingFor says what an action needs and is not given. All are its step's actions, and cell is the step's Test Data.
func (r *review) missingFor(a action.Action, all []action.Action, cell string, data testcase.Data) []Finding {
	relative := a.Do == action.Open && (a.Value == "" || strings.HasPrefix(a.Value, "/"))
	r.needsAddress = r.needsAddress || relative || !r.opened && a.Do != action.Open
	r.opened = true
	switch {
	case a.Do == action.SignIn && !r.hasAccount(a, cell, data):
		return []Finding{{MissingCredential, "The step does not say whom to sign in as.", "Set --credential, or write \"as <<credential:name>>\""}}
	case a.Do == action.Upload && !r.attaches(a.Value):
		return []Finding{{MissingAttachment, "The file to upload is not among the case's attachments.", "Name the file in the Attachments column"}}
	case a.FromData != "" && !r.hasValue(a, all, data):
		return []Finding{{MissingData, "There is no value for " + action.Quote(a.FromData) + ".", "Write the value in the step or in its Test Data"}}
	}
	return nil
}

func (r *review) hasAccount(a action.Action, cell string, data testcase.Data) bool {
	named := testcase.Placeholders(a.Value + " " + cell)
	data.Bare = ""
	password, _ := interpret.DataFor(action.Action{FromData: testcase.Password}, data, r.data)
	return a.Password != "" || password != "" || r.config.DefaultCredential != "" || len(named) > 0 && named[0].Credential
}

func (r *review) attaches(name string) bool {
	if name == "" {
		return len(r.Attachments) == 1
	}
	// Which file a placeholder stands for may be known only when the step runs.
	return slices.ContainsFunc(r.Attachments, func(listed string) bool {
		return strings.EqualFold(listed, name) || strings.EqualFold(filepath.Base(listed), name) || len(testcase.Placeholders(name)) > 0
	})
}

func (r *review) hasValue(a action.Action, all []action.Action, data testcase.Data) bool {
	// One bare value cannot be meant for two fields.
	if slices.ContainsFunc(all, func(other action.Action) bool { return other.FromData != "" && other.FromData != a.FromData }) {
		data.Bare = ""
	}
	_, found := interpret.DataFor(a, data, r.data)
	return found || r.config.DefaultCredential != "" && isOwnAccount(a.FromData)
}

// isOwnAccount reports whether words such as "valid password" ask for a part of the default credential.
func isOwnAccount(what string) bool {
	what = testcase.NameKey(what)
	for _, qualifier := range []string{"valid", "correct", "registered", "your"} {
		what = strings.TrimPrefix(what, qualifier)
	}
	return slices.Contains([]string{"username", "email", "emailaddress", "password"}, what)
}
