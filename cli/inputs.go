package cli

import (
	"context"
	"maps"
	"os"
	"strings"

	"testhand/agent/secret"
	"testhand/shared/readiness"
	"testhand/shared/testcase"
)

const parameterPrefix = "TESTHAND_PARAM_"

// inputFlags are the values that cases may use.
type inputFlags struct {
	Param      map[string]string `mapsep:"none" placeholder:"NAME=VALUE" help:"A value for <<NAME>>; also TESTHAND_PARAM_NAME. baseUrl is the app's address."`
	Credential string            `placeholder:"NAME" help:"The credential for steps that say \"valid credentials\"."`
}

// parameters joins the settings file's, the environment's and the command line's, each outranking the one before.
func (f inputFlags) parameters(file settings) map[string]string {
	environment := map[string]string{}
	for _, entry := range os.Environ() {
		if pair, ours := strings.CutPrefix(entry, parameterPrefix); ours {
			name, value, _ := strings.Cut(pair, "=")
			environment[strings.ToLower(name)] = value
		}
	}
	all := map[string]string{}
	for _, layer := range []map[string]string{file.parameters(), environment, f.Param} {
		for name, value := range layer {
			maps.DeleteFunc(all, func(other, _ string) bool { return testcase.NameKey(other) == testcase.NameKey(name) })
			all[name] = value
		}
	}
	return all
}

func (f inputFlags) readinessConfig(ctx context.Context, parameters map[string]string, credentials *secret.Variables) readiness.Config {
	return readiness.Config{
		Parameters: parameters, DefaultCredential: f.Credential, HasAttachment: hasAttachment,
		Credential: func(p testcase.Placeholder) error { return lookUpField(ctx, credentials, p) },
	}
}

func lookUpField(ctx context.Context, source *secret.Variables, p testcase.Placeholder) error {
	credential, err := source.Lookup(ctx, p.Name)
	if err != nil {
		return err
	}
	return credential.Has(p.Field)
}

func hasAttachment(c testcase.Case, name string) bool {
	_, err := c.AttachmentPath(name)
	return err == nil
}
