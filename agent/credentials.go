package agent

import (
	"context"
	"errors"
	"fmt"

	"testhand/agent/secret"
	"testhand/shared/seal"
	"testhand/shared/vault"
)

// jobCredentials asks each source in turn, once for each name: a run never mixes two versions of a credential.
type jobCredentials struct {
	*job
	found map[string]secret.Credential
}

func (j *job) credentials() *jobCredentials {
	return &jobCredentials{j, map[string]secret.Credential{}}
}

func (c *jobCredentials) Lookup(ctx context.Context, name string) (secret.Credential, error) {
	if credential, known := c.found[name]; known {
		return credential, nil
	}
	for _, source := range []struct {
		name   string
		lookup func(context.Context, string) (secret.Credential, error)
	}{{"Vault", c.fromVault}, {"a sealed envelope", c.fromEnvelope}, {"the robot's environment", c.robot.variables.Lookup}} {
		credential, err := source.lookup(ctx, name)
		switch {
		case errors.Is(err, secret.ErrNotFound):
			continue
		case err != nil:
			return secret.Credential{}, err
		// The app's address comes from the server, so it cannot stand in for the origins as it does in a local run.
		case credential.Origins.Empty():
			return secret.Credential{}, fmt.Errorf("the credential %q, from %s, does not say where it may be typed: %s", name, source.name, credential.Advice(secret.OriginsField))
		}
		c.found[name] = credential
		c.log.printf("The credential %q came from %s.", name, source.name)
		return credential, nil
	}
	if folder := c.Settings.CredentialFolder; folder != "" {
		advice := "Add it to the project's credentials"
		if c.robot.config.Vault == nil {
			advice += ", for this pool. One in Vault does not count: the robot " + c.robot.config.Name + " was started without Vault"
		}
		return secret.Credential{}, fmt.Errorf("there is %w as %q in the folder %q for the pool %s. %s", secret.ErrNotFound, name, folder, c.robot.config.Pool, advice)
	}
	return secret.Credential{}, fmt.Errorf("there is %w as %q. Choose a credential folder for the project, and add it there", secret.ErrNotFound, name)
}

func (c *jobCredentials) fromVault(ctx context.Context, name string) (secret.Credential, error) {
	client, folder := c.robot.config.Vault, c.Settings.CredentialFolder
	if client == nil || seal.CheckPath(folder, name) != nil {
		return secret.Credential{}, secret.ErrNotFound
	}
	stored, err := client.Read(ctx, folder, name)
	if errors.Is(err, vault.ErrNotFound) {
		return secret.Credential{}, secret.ErrNotFound
	} else if err != nil {
		return secret.Credential{}, fmt.Errorf("%w on the robot %s: %w", secret.ErrUnavailable, c.robot.config.Name, err)
	}
	return secret.Stored(name, stored)
}

func (c *jobCredentials) fromEnvelope(_ context.Context, name string) (secret.Credential, error) {
	envelope, sent := c.Envelopes[name]
	if !sent {
		return secret.Credential{}, secret.ErrNotFound
	}
	stored, err := c.robot.key.Open(c.Settings.CredentialFolder, name, envelope)
	if err != nil {
		return secret.Credential{}, fmt.Errorf("%w on the robot %s: %q does not open, as %w. Ask an administrator to give the robot its pool's key, or enter the credential again",
			secret.ErrUnavailable, c.robot.config.Name, name, err)
	}
	return secret.Stored(name, stored)
}
