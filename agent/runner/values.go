package runner

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"testhand/agent/secret"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// gather resolves the case's credentials, and refuses a case that names anything unknown. It returns the case's secrets.
func (c *caseRun) gather(ctx context.Context) ([]secret.Value, error) {
	secrets := c.hideParameters(c.config.Parameters, c.Parameters, c.RowValues)
	credentials, unknown := interpret.Needs(c.Case, c.values)
	if len(unknown) > 0 {
		return nil, blocked(run.MissingValue, "%s: %s has no value. Set the parameter %s, or write \\<< for plain brackets.",
			unknown[0].Source, unknown[0].Placeholder, unknown[0].Name)
	}
	if name := c.config.DefaultCredential; name != "" {
		credentials = append(credentials, interpret.Use{Placeholder: testcase.Placeholder{Name: name, Credential: true}, Source: c.Source})
	}
	c.credentials = map[string]secret.Credential{}
	for _, use := range credentials {
		password, err := c.takeCredential(ctx, use)
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, password)
	}
	for _, name := range c.Attachments {
		if _, err := c.attachment(name); err != nil {
			return nil, err
		}
	}
	if c.NamesMailbox() {
		return secrets, c.takeAddress(ctx)
	}
	return secrets, nil
}

// takeCredential gives the run a credential, and returns the password for its browser to hide.
func (c *caseRun) takeCredential(ctx context.Context, use interpret.Use) (password secret.Value, err error) {
	credential, err := c.credential(ctx, use)
	if errors.Is(err, secret.ErrUnavailable) {
		return password, stopped(run.Error, run.RobotBroke, "%v.", err)
	} else if err != nil {
		return password, blocked(run.MissingValue, "%s: %v.", use.Source, err)
	}
	c.credentials[use.Name] = credential
	c.redactor.Add(credential.Password)
	c.redactor.Add(credential.TOTP)
	return credential.Password, nil
}

// hideParameters gives the redactor those whose names sound secret, and returns them.
func (c *caseRun) hideParameters(layers ...map[string]string) (secrets []secret.Value) {
	for _, layer := range layers {
		for name, value := range layer {
			if testcase.SecretName(name) {
				secrets = append(secrets, secret.New("<<"+name+">>", value))
				c.redactor.Add(secrets[len(secrets)-1])
			}
		}
	}
	return secrets
}

func (c *caseRun) credential(ctx context.Context, use interpret.Use) (secret.Credential, error) {
	if c.config.Credentials == nil {
		return secret.Credential{}, errors.New("there is no source of credentials for " + use.String())
	}
	credential, err := c.config.Credentials.Lookup(ctx, use.Name)
	if err == nil {
		err = credential.Has(use.Field)
	}
	if home, ok := origin.Of(c.home()); err == nil && credential.Origins.Empty() && ok {
		credential.Origins, err = origin.Parse(home)
	}
	return credential, err
}

// home is the app's address: the base URL, or else the first address that the case opens.
func (c *caseRun) home() string {
	if base := c.values[testcase.NameKey(testcase.BaseURL)]; base != "" {
		return withScheme(base)
	}
	var actions []action.Action
	for _, text := range c.Preconditions {
		actions = append(actions, interpret.Precondition(text)...)
	}
	for _, step := range c.Steps {
		actions = append(actions, interpret.Actions(step.Action)...)
	}
	for _, a := range actions {
		if address, err := c.address(a.Value); a.Do == action.Open && err == nil {
			return address
		}
	}
	return ""
}

// address makes a whole URL of what a step opens.
func (c *caseRun) address(text string) (string, error) {
	base := c.values[testcase.NameKey(testcase.BaseURL)]
	address, err := c.expand(text)
	if err != nil {
		return "", err
	}
	// A base URL may well end in a slash.
	if rest, based := strings.CutPrefix(address, base); based && strings.HasSuffix(base, "/") && strings.HasPrefix(rest, "/") {
		address = base + rest[1:]
	}
	if address == "" || strings.HasPrefix(address, "/") {
		if base == "" {
			return "", blocked(run.MissingValue, "%s: the app's address is not known. Set the parameter baseUrl.", c.Source)
		}
		if address == "" {
			return withScheme(base), nil
		}
		address = Under(base, address)
	}
	return withScheme(address), nil
}

// Under returns the address of a path in an app. The path may repeat that of the base URL.
func Under(base, path string) string {
	if parsed, err := url.Parse(base); err == nil && len(parsed.Path) > 1 && strings.HasPrefix(path+"/", strings.TrimSuffix(parsed.Path, "/")+"/") {
		base = parsed.Scheme + "://" + parsed.Host
	}
	return strings.TrimSuffix(base, "/") + path
}

// withScheme completes "example.com/shop" and "localhost:8080".
func withScheme(address string) string {
	host, _, _ := strings.Cut(address, "/")
	name, port, hasPort := strings.Cut(host, ":")
	switch {
	case hasPort && (port == "" || strings.Trim(port, "0123456789") != ""):
		return address
	case name == "localhost" || strings.HasPrefix(name, "127."):
		return "http://" + address
	case strings.Contains(name, "."):
		return "https://" + address
	}
	return address
}

// expand fills in a text's placeholders. A secret is never part of a text.
func (c *caseRun) expand(text string) (string, error) {
	return testcase.Expand(text, func(p testcase.Placeholder) (string, error) {
		if p.Secret() {
			return "", blocked(run.NotAllowed, "%s can only be typed, whole, into a field.", p)
		}
		if p.Credential {
			return c.credentials[p.Name].Username, nil
		}
		if value, given := c.values[testcase.NameKey(p.Name)]; given {
			return value, nil
		}
		if value, generated := testcase.Generate(p.Name, c.seed, c.today()); generated {
			return value, nil
		}
		return "", blocked(run.MissingValue, "%s has no value: the step that notes it did not.", p)
	})
}

// expanding returns a function for Map that expands texts, and keeps the first error in err.
func (c *caseRun) expanding(err *error) func(string) string {
	return func(text string) string {
		expanded, bad := c.expand(text)
		*err = cmp.Or(*err, bad)
		return expanded
	}
}

// today is when the run started, where the browser is.
func (c *caseRun) today() time.Time {
	if zone, err := time.LoadLocation(c.config.Browser.TimeZone); err == nil && c.config.Browser.TimeZone != "" {
		return c.result.Started.In(zone)
	}
	return c.result.Started
}

// attachment returns the path of one of the case's attachments. With no name, the case must have just one.
func (c *caseRun) attachment(name string) (string, error) {
	listed, found := c.Attachment(name)
	if !found {
		return "", blocked(run.NotAllowed, "%s is not among the case's attachments. Attach it to the case: in a file, name it in the Attachments column and put it beside the file.", action.Quote(name))
	}
	path, err := c.AttachmentPath(listed)
	if err != nil {
		return "", blocked(run.MissingValue, "%s: the attachment %s is not a file beside the case file.", c.Source, action.Quote(listed))
	}
	return path, nil
}

// fromData finds the value that a step leaves to its Test Data, or to the default credential.
func (s *stepRun) fromData(a action.Action) (string, error) {
	if value, found := interpret.DataFor(a, s.reading.Actions, testcase.ParseData(s.step.Data), testcase.ParseData(s.Data)); found {
		return value, nil
	}
	if field := interpret.OwnField(a.FromData); s.config.DefaultCredential != "" && field != "" && s.view().SignInForm().Form != nil {
		return testcase.Placeholder{Name: s.config.DefaultCredential, Credential: true, Field: field}.String(), nil
	}
	return "", unsure("The step gives no value for %s. Write one in the step or in its Test Data.", action.Quote(a.FromData))
}
