package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"testhand/agent/model"
	"testhand/agent/model/anthropic"
	"testhand/agent/model/gemini"
	"testhand/agent/model/openai"
	"testhand/agent/secret"
	"testhand/shared/origin"
)

// modelKeyVariable holds a key that is meant for whichever model is chosen. It is no flag, to stay out of process lists.
const modelKeyVariable = "TESTHAND_MODEL_KEY"

// modelFlags choose the model.
type modelFlags struct {
	Model        string        `placeholder:"PROVIDER[:NAME]" help:"Model for the steps that need one: gemini, anthropic or openai. Nothing is sent to a model without this."`
	ModelURL     string        `name:"model-url" placeholder:"URL" help:"Another server for the model, such as http://127.0.0.1:8080/v1. Its key, if any, goes in TESTHAND_MODEL_KEY."`
	ModelTimeout time.Duration `placeholder:"DURATION" help:"Longest wait for one reply of the model (default: 1m)."`
}

type modelProvider struct {
	name, url, defaultModel string
	// keyVariables are the provider's usual ones, in the order that its SDK reads them.
	keyVariables []string
	open         func(context.Context, model.Endpoint) (model.Provider, error)
}

func findModelProvider(name string) (modelProvider, bool) {
	switch name {
	case "gemini":
		return modelProvider{name, gemini.DefaultURL, gemini.DefaultModel, []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"},
			func(ctx context.Context, e model.Endpoint) (model.Provider, error) { return gemini.New(ctx, e) }}, true
	case "anthropic":
		return modelProvider{name, anthropic.DefaultURL, anthropic.DefaultModel, []string{"ANTHROPIC_API_KEY"},
			func(_ context.Context, e model.Endpoint) (model.Provider, error) { return anthropic.New(e), nil }}, true
	case "openai":
		return modelProvider{name, openai.DefaultURL, openai.DefaultModel, []string{"OPENAI_API_KEY"},
			func(_ context.Context, e model.Endpoint) (model.Provider, error) { return openai.New(e), nil }}, true
	}
	return modelProvider{}, false
}

// client returns the chosen model's client, or nil if none is chosen. It sends nothing.
func (f modelFlags) client(ctx context.Context) (*model.Client, error) {
	switch {
	case f.Model == "" && f.ModelURL != "":
		return nil, errors.New("--model-url needs a model: add --model openai:NAME")
	case f.Model == "":
		return nil, nil
	case f.ModelTimeout < 0:
		return nil, errors.New("--model-timeout must not be negative")
	}
	providerName, name, _ := strings.Cut(f.Model, ":")
	provider, known := findModelProvider(strings.ToLower(providerName))
	if !known {
		return nil, fmt.Errorf("--model: unknown provider %q: use gemini, anthropic or openai, and :NAME after it to name a model", providerName)
	}
	if f.ModelURL != "" && !isModelURL(f.ModelURL) {
		return nil, fmt.Errorf("--model-url must be an http or https address with no user name or query; a key goes in %s", modelKeyVariable)
	}
	endpoint, err := provider.endpoint(name, f.ModelURL, modelKey(modelKeyVariable))
	if err != nil {
		return nil, err
	}
	return provider.client(ctx, endpoint, f.ModelTimeout)
}

func (p modelProvider) client(ctx context.Context, endpoint model.Endpoint, timeout time.Duration) (*model.Client, error) {
	opened, err := p.open(ctx, endpoint)
	if err != nil {
		return nil, err
	}
	return model.New(model.Config{Provider: opened, Name: p.name + ":" + endpoint.Model, Timeout: timeout, Key: endpoint.Key}), nil
}

func isModelURL(address string) bool {
	_, web := origin.Of(address)
	u, err := url.Parse(address)
	return web && err == nil && u.User == nil && !strings.ContainsAny(address, "?#")
}

var errNoModelKey = errors.New("the model needs a key")

// endpoint gives the provider's usual key only to the provider's own server, and only if there is no other key.
func (p modelProvider) endpoint(name, customURL string, key secret.Value) (model.Endpoint, error) {
	e := model.Endpoint{Model: cmp.Or(name, p.defaultModel), URL: cmp.Or(customURL, p.url), Key: key}
	server, _ := origin.Of(e.URL)
	if own, _ := origin.Of(p.url); server != own {
		if name == "" && p.url == openai.DefaultURL {
			return e, errors.New("--model-url needs the name of a model on that server: use --model openai:NAME")
		}
		return e, nil
	}
	for _, variable := range p.keyVariables {
		e.Key = cmp.Or(e.Key, modelKey(variable))
	}
	if e.Key.Empty() {
		return e, fmt.Errorf("%w: set %s", errNoModelKey, strings.Join(p.keyVariables, " or "))
	}
	return e, nil
}

// modelKey returns the zero Value if the variable is unset.
func modelKey(variable string) secret.Value {
	if key := strings.TrimSpace(os.Getenv(variable)); key != "" {
		return secret.New("$"+variable, key)
	}
	return secret.Value{}
}
