package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"testhand/agent/planner"
	"testhand/agent/secret"
)

// robotModelFlags say how a robot reaches the models that its jobs choose.
type robotModelFlags struct {
	ModelServer  map[string]string `placeholder:"PROVIDER=URL" help:"Another server for a provider's models, such as openai=http://127.0.0.1:8080/v1. Its key, if any, goes in TESTHAND_MODEL_KEY."`
	ModelTimeout time.Duration     `placeholder:"DURATION" help:"Longest wait for one reply of a model (default: 1m)."`
}

// models checks the flags, and returns what opens a job's model. Its errors are for testers.
func (f robotModelFlags) models() (func(context.Context, string) (planner.Model, error), error) {
	if f.ModelTimeout < 0 {
		return nil, errors.New("--model-timeout must not be negative")
	}
	for name, address := range f.ModelServer {
		if _, known := findModelProvider(name); !known || !isModelURL(address) {
			return nil, fmt.Errorf("--model-server: write gemini, anthropic or openai, then = and an http or https address with no user name or query; a key goes in %s", modelKeyVariable)
		}
	}
	return func(ctx context.Context, choice string) (planner.Model, error) {
		providerName, name, _ := strings.Cut(choice, ":")
		providerName = strings.ToLower(providerName)
		provider, known := findModelProvider(providerName)
		if !known {
			return nil, errors.New("it knows only the providers gemini, anthropic and openai")
		}
		// The job chooses the provider, so a key that is meant for the robot's own server must go nowhere else.
		var key secret.Value
		if f.ModelServer[providerName] != "" {
			key = modelKey(modelKeyVariable)
		}
		endpoint, err := provider.endpoint(name, f.ModelServer[providerName], key)
		if errors.Is(err, errNoModelKey) {
			return nil, fmt.Errorf("it has no key for %s. Ask an administrator to give it one, or choose another model", providerName)
		} else if err != nil {
			return nil, fmt.Errorf("its server for %s needs a model's name. Choose one like %[1]s:NAME", providerName)
		}
		return provider.client(ctx, endpoint, f.ModelTimeout)
	}, nil
}
