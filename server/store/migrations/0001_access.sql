-- +goose Up
-- One row for each setting of the whole site.
CREATE TABLE site (
  name TEXT PRIMARY KEY,
  doc TEXT NOT NULL
);
INSERT INTO site (name, doc) VALUES ('lock', ''), ('model-policy', '{"models":[]}');

CREATE TABLE users (
  id TEXT PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  password_hash TEXT NOT NULL DEFAULT '',
  administrator BOOLEAN NOT NULL DEFAULT FALSE,
  disabled BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL
);

CREATE TABLE projects (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL UNIQUE,
  version BIGINT NOT NULL,
  doc TEXT NOT NULL
);

CREATE TABLE members (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  user_id TEXT NOT NULL REFERENCES users (id),
  role TEXT NOT NULL,
  PRIMARY KEY (project_id, user_id)
);
CREATE INDEX members_by_user ON members (user_id);

-- Sessions, API tokens, robot tokens and one-time links.
CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  hash TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  user_id TEXT NOT NULL,
  project_id TEXT NOT NULL,
  pool TEXT NOT NULL,
  -- It came from the server's settings, so its row outlives its revocation.
  adopted BOOLEAN NOT NULL,
  revoked BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  used_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX tokens_of_user ON tokens (user_id, kind);

-- Entries outlive their projects.
CREATE TABLE audit (
  id TEXT PRIMARY KEY,
  at BIGINT NOT NULL,
  project_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  user_name TEXT NOT NULL,
  address TEXT NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail TEXT NOT NULL
);
CREATE INDEX audit_of_project ON audit (project_id, id);

CREATE TABLE credential_folders (
  name TEXT PRIMARY KEY
);

CREATE TABLE folder_projects (
  folder TEXT NOT NULL REFERENCES credential_folders (name) ON DELETE CASCADE,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  PRIMARY KEY (folder, project_id)
);

CREATE TABLE folder_users (
  folder TEXT NOT NULL REFERENCES credential_folders (name) ON DELETE CASCADE,
  user_id TEXT NOT NULL REFERENCES users (id),
  PRIMARY KEY (folder, user_id)
);

-- A row with no pool only describes a credential that is in Vault.
CREATE TABLE credentials (
  folder TEXT NOT NULL REFERENCES credential_folders (name),
  pool TEXT NOT NULL,
  name TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (folder, pool, name)
);
