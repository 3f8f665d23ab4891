package cli

import (
	"fmt"
	"os"

	"testhand/shared/vault"
)

// vaultFlags say where Vault is. What signs in comes from variables and not from flags, to stay out of process lists.
type vaultFlags struct {
	Vault          string `placeholder:"URL" help:"A Vault that holds the credentials. Set TESTHAND_VAULT_TOKEN, or TESTHAND_VAULT_ROLE_ID and TESTHAND_VAULT_SECRET_ID."`
	VaultMount     string `placeholder:"PATH" help:"Its KV v2 engine (default: secret)."`
	VaultNamespace string `placeholder:"NAME" help:"Its namespace, if it has them."`
	VaultCACert    string `name:"vault-ca-cert" placeholder:"FILE" help:"The PEM certificate of its authority, if that is a private one."`
}

// open returns nil if no Vault is set. It signs in with the variables PREFIX_TOKEN, or PREFIX_ROLE_ID and PREFIX_SECRET_ID.
func (f vaultFlags) open(prefix string) (*vault.Client, error) {
	if f.Vault == "" {
		return nil, nil
	}
	config := vault.Config{
		Address: f.Vault, Mount: f.VaultMount, Namespace: f.VaultNamespace, CACert: f.VaultCACert,
		Token: os.Getenv(prefix + "_TOKEN"), RoleID: os.Getenv(prefix + "_ROLE_ID"), SecretID: os.Getenv(prefix + "_SECRET_ID"),
	}
	if (config.Token == "") == (config.RoleID == "") {
		return nil, fmt.Errorf("--vault needs either a token in %[1]s_TOKEN, or an AppRole in %[1]s_ROLE_ID and %[1]s_SECRET_ID", prefix)
	}
	client, err := vault.New(config)
	if err != nil {
		return nil, fmt.Errorf("--vault: %w", err)
	}
	return client, nil
}
