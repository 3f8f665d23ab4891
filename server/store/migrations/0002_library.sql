-- +goose Up
CREATE TABLE cases (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  last_verdict TEXT NOT NULL DEFAULT ''
);
