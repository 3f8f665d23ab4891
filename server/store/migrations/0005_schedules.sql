-- +goose Up
CREATE INDEX documents_by_kind ON documents (kind);

-- The last time that each schedule came due.
CREATE TABLE schedule_firings (
  schedule_id TEXT PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
  at BIGINT NOT NULL,
  execution_id TEXT NOT NULL,
  problem TEXT NOT NULL
);

ALTER TABLE executions ADD COLUMN retry_failures BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE executions ADD COLUMN flaky BIGINT NOT NULL DEFAULT 0;
ALTER TABLE executions ADD COLUMN files_removed BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX executions_with_files ON executions (finished_at) WHERE NOT files_removed;
ALTER TABLE runs ADD COLUMN second_try BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE token_budgets (
  project_id TEXT PRIMARY KEY REFERENCES projects (id) ON DELETE CASCADE,
  monthly_tokens BIGINT NOT NULL
);

-- Months count from January 1970, in UTC.
CREATE TABLE token_use (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  month BIGINT NOT NULL,
  tokens BIGINT NOT NULL,
  PRIMARY KEY (project_id, month)
);
