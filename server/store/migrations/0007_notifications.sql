-- +goose Up
INSERT INTO site (name, doc) VALUES ('webhook-hosts', '{"hosts":[]}');

-- A webhook's URL and secret, encrypted. The destination itself is a document.
CREATE TABLE destination_secrets (
  destination_id TEXT PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
  encrypted TEXT NOT NULL
);

CREATE TABLE deliveries (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  -- Empty for mail to one user. No reference, so that deleting a destination cannot fail the end of a run.
  destination_id TEXT NOT NULL,
  recipient TEXT NOT NULL,
  event TEXT NOT NULL,
  title TEXT NOT NULL,
  doc TEXT NOT NULL,
  state TEXT NOT NULL,
  attempts BIGINT NOT NULL DEFAULT 0,
  problem TEXT NOT NULL DEFAULT '',
  created_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL
);
CREATE INDEX deliveries_due ON deliveries (due_at) WHERE state = 'waiting';
CREATE INDEX deliveries_of_destination ON deliveries (destination_id, id);

ALTER TABLE executions ADD COLUMN second_tries BIGINT NOT NULL DEFAULT 0;

-- Who a user is at a provider of single sign-on.
CREATE TABLE identities (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user_id TEXT NOT NULL REFERENCES users (id),
  PRIMARY KEY (issuer, subject),
  UNIQUE (user_id, issuer)
);

-- A row with no project makes administrators.
CREATE TABLE group_roles (
  group_name TEXT NOT NULL,
  project_id TEXT REFERENCES projects (id) ON DELETE CASCADE,
  role TEXT NOT NULL
);

-- What a group gave, a sign-in may take back.
ALTER TABLE members ADD COLUMN by_group BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN administrator_by_group BOOLEAN NOT NULL DEFAULT FALSE;
