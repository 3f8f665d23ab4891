# A server lists, replaces and deletes credentials, and cannot read them.
# Never add "patch": with it, the server could change a credential's origins and keep its password.
path "secret/data/testhand/*" {
  capabilities = ["create", "update"]
}

path "secret/metadata/testhand/*" {
  capabilities = ["list", "delete"]
}
