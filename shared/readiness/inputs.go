package readiness

import (
	"fmt"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// Lacks lists the inputs that a case is not given. It is much quicker than Check, but sees only to the first step's need of an address.
func Lacks(c testcase.Case, config Config) []Finding {
	r := newReview(c, config)
	switch {
	case len(r.Preconditions) > 0:
		r.step(1, testcase.Step{}, interpret.Reading{Actions: interpret.Precondition(r.Preconditions[0])})
	case len(r.Steps) > 0:
		r.step(1, testcase.Step{}, interpret.Reading{Actions: interpret.Actions(r.Steps[0].Action)})
	}
	findings, _ := r.missingInputs()
	return findings
}

// missingInputs lists the parameters, credentials and files that the case lacks, and gives the parameters' names too.
func (r *review) missingInputs() (findings []Finding, parameters []string) {
	credentials, unknown := interpret.Needs(r.Case, r.values)
	base := testcase.NameKey(testcase.BaseURL)
	namesBase := slices.ContainsFunc(unknown, func(use interpret.Use) bool { return testcase.NameKey(use.Name) == base })
	if namesBase || r.needsAddress && r.values[base] == "" {
		findings = append(findings, Finding{MissingParameter, "The app's address is not known.", r.config.fix("Give --param baseUrl=URL", "Add an environment with the app's address")})
		parameters = append(parameters, testcase.BaseURL)
	}
	for _, use := range unknown {
		if testcase.NameKey(use.Name) != base {
			findings = append(findings, Finding{MissingParameter, use.String() + " has no value.",
				r.config.fix("Give --param "+use.Name+"=VALUE", "Add the parameter "+action.Quote(use.Name)+" to the case or to an environment")})
			parameters = append(parameters, use.Name)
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
			findings = append(findings, Finding{MissingAttachment, "An attachment is not there.", r.config.fix("Put "+action.Quote(name)+" beside the case file", "Attach "+action.Quote(name))})
		}
	}
	return findings, parameters
}

func (r *review) missingCredential(p testcase.Placeholder) (Finding, bool) {
	f := Finding{MissingCredential, "There is no source of credentials.", "Set the credential " + action.Quote(p.Name)}
	if r.config.Credential == nil {
		return f, true
	}
	err := r.config.Credential(p)
	if err != nil {
		f.Message = fmt.Sprintf("A credential is missing: %v.", err)
		// A source that says what to set has the better fix.
		if lack, variables, says := strings.Cut(err.Error(), ": set "); says {
			f.Message, f.Fix = "A credential is missing: "+lack+".", "Set "+variables
		}
	}
	return f, err != nil
}

// missingFor says what an action needs and is not given. All are its step's actions, and cell is the step's Test Data.
func (r *review) missingFor(a action.Action, all []action.Action, cell string, data testcase.Data) []Finding {
	relative := a.Do == action.Open && (a.Value == "" || strings.HasPrefix(a.Value, "/"))
	r.needsAddress = r.needsAddress || relative || !r.opened && a.Do != action.Open
	r.opened = true
	defer func() { r.last = a }()
	switch {
	case a.Do == action.SignIn && !r.hasAccount(a, cell, data):
		return []Finding{{MissingCredential, "The step does not say whom to sign in as.",
			r.config.fix("Set --credential", "Give the environment a default credential") + ", or write \"as <<credential:name>>\""}}
	case a.Do == action.Upload && !r.attaches(a.Value):
		return []Finding{{MissingAttachment, "The file to upload is not among the case's attachments.", r.config.fix("Name the file in the Attachments column", "Attach the file to the case")}}
	case a.FromData != "" && !r.hasValue(a, all, data):
		return []Finding{{MissingData, "There is no value for " + action.Quote(a.FromData) + ".", "Write the value in the step or in its Test Data"}}
	}
	return nil
}

func (r *review) hasAccount(a action.Action, cell string, data testcase.Data) bool {
	named := testcase.Placeholders(a.Value + " " + cell)
	_, password := interpret.AccountIn(data, r.data)
	typedPassword := r.last.Do == action.Fill && r.last.Target != nil && testcase.SecretName(r.last.Target.Name)
	return typedPassword && a.Value == "" || a.Password != "" || password != "" || r.config.DefaultCredential != "" || len(named) > 0 && named[0].Credential
}

func (r *review) attaches(name string) bool {
	_, found := r.Attachment(name)
	// Which file a placeholder stands for may be known only when the step runs.
	return found || len(r.Attachments) > 0 && len(testcase.Placeholders(name)) > 0
}

func (r *review) hasValue(a action.Action, all []action.Action, data testcase.Data) bool {
	_, found := interpret.DataFor(a, all, data, r.data)
	return found || r.config.DefaultCredential != "" && interpret.OwnField(a.FromData) != ""
}
