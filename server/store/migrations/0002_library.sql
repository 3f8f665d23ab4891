-- +goose Up
-- Whoever changes a project's cases first raises its revision, which makes the others wait.
CREATE TABLE libraries (
  project_id TEXT PRIMARY KEY REFERENCES projects (id) ON DELETE CASCADE,
  revision BIGINT NOT NULL,
  last_number BIGINT NOT NULL DEFAULT 0,
  last_position BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE cases (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  case_key TEXT NOT NULL,
  version BIGINT NOT NULL,
  revision BIGINT NOT NULL,
  position BIGINT NOT NULL,
  -- The file that it was imported from, if it has no ID there.
  origin TEXT NOT NULL,
  component BOOLEAN NOT NULL,
  deleted BOOLEAN NOT NULL,
  last_verdict TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX cases_by_key ON cases (project_id, case_key) WHERE NOT deleted;
CREATE INDEX cases_by_revision ON cases (project_id, revision);
CREATE INDEX cases_by_verdict ON cases (project_id, last_verdict, id);
CREATE INDEX cases_components ON cases (project_id, position) WHERE component;

CREATE TABLE case_versions (
  case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
  version BIGINT NOT NULL,
  saved_by TEXT NOT NULL,
  saved_at BIGINT NOT NULL,
  note TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (case_id, version)
);

CREATE TABLE documents (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name_key TEXT NOT NULL,
  version BIGINT NOT NULL,
  doc TEXT NOT NULL,
  UNIQUE (project_id, kind, name_key)
);

CREATE TABLE recipes (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  case_key TEXT NOT NULL,
  count BIGINT NOT NULL,
  updated_at BIGINT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (project_id, case_key)
);
CREATE INDEX recipes_by_time ON recipes (project_id, updated_at);

CREATE TABLE recipe_proposals (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  case_key TEXT NOT NULL,
  run_id TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  steps TEXT NOT NULL,
  recipes TEXT NOT NULL,
  UNIQUE (project_id, run_id)
);

-- Finished runs by the quarter of an hour, since every time zone's day starts on one.
CREATE TABLE run_totals (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  quarter BIGINT NOT NULL,
  passed BIGINT NOT NULL,
  failed BIGINT NOT NULL,
  blocked BIGINT NOT NULL,
  errors BIGINT NOT NULL,
  timed BIGINT NOT NULL,
  duration_ms BIGINT NOT NULL,
  model_calls BIGINT NOT NULL,
  tokens BIGINT NOT NULL,
  cost DOUBLE PRECISION NOT NULL,
  PRIMARY KEY (project_id, quarter)
);

-- How the present version of a case has fared, for each data row and environment.
CREATE TABLE case_trends (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
  data_row TEXT NOT NULL,
  environment TEXT NOT NULL,
  case_version BIGINT NOT NULL,
  -- The latest verdicts, oldest first: p for passed and f for failed.
  recent TEXT NOT NULL,
  flips BIGINT NOT NULL,
  flipped_at BIGINT NOT NULL,
  run_id TEXT NOT NULL,
  duration_ms BIGINT NOT NULL,
  finished_at BIGINT NOT NULL,
  PRIMARY KEY (case_id, data_row, environment)
);
CREATE INDEX case_trends_flaky ON case_trends (project_id, flips, flipped_at);
CREATE INDEX case_trends_slow ON case_trends (project_id, duration_ms, finished_at);
