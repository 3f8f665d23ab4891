# A robot reads credentials, and nothing else. To keep a pool to one folder, write secret/data/testhand/FOLDER/*.
path "secret/data/testhand/*" {
  capabilities = ["read"]
}
