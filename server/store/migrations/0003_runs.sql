-- +goose Up
CREATE TABLE robots (
  id TEXT PRIMARY KEY,
  pool TEXT NOT NULL,
  name TEXT NOT NULL,
  token_id TEXT NOT NULL,
  server TEXT NOT NULL,
  slots BIGINT NOT NULL,
  platform TEXT NOT NULL,
  browser TEXT NOT NULL,
  public_key TEXT NOT NULL,
  credentials TEXT NOT NULL,
  draining BOOLEAN NOT NULL,
  seen_at BIGINT NOT NULL,
  online_until BIGINT NOT NULL
);

CREATE TABLE pools (
  name TEXT PRIMARY KEY,
  public_key TEXT NOT NULL
);

CREATE TABLE executions (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  name TEXT NOT NULL,
  state TEXT NOT NULL,
  set_id TEXT NOT NULL,
  environment TEXT NOT NULL,
  pool TEXT NOT NULL,
  model TEXT NOT NULL,
  browser TEXT NOT NULL DEFAULT '',
  parallel BIGINT NOT NULL,
  retry_of TEXT NOT NULL,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  started_at BIGINT NOT NULL DEFAULT 0,
  finished_at BIGINT NOT NULL DEFAULT 0,
  total BIGINT NOT NULL,
  passed BIGINT NOT NULL DEFAULT 0,
  failed BIGINT NOT NULL DEFAULT 0,
  blocked BIGINT NOT NULL DEFAULT 0,
  errors BIGINT NOT NULL DEFAULT 0,
  cancelled BIGINT NOT NULL DEFAULT 0,
  -- Runs that have been released to robots and have not finished.
  released BIGINT NOT NULL DEFAULT 0,
  model_calls BIGINT NOT NULL DEFAULT 0,
  tokens BIGINT NOT NULL DEFAULT 0,
  cost DOUBLE PRECISION NOT NULL DEFAULT 0,
  revision BIGINT NOT NULL DEFAULT 0,
  UNIQUE (project_id, number)
);
CREATE INDEX executions_running ON executions (created_at) WHERE state = 'running';

CREATE TABLE execution_plans (
  execution_id TEXT PRIMARY KEY REFERENCES executions (id) ON DELETE CASCADE,
  doc TEXT NOT NULL
);

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL,
  execution_id TEXT NOT NULL REFERENCES executions (id) ON DELETE CASCADE,
  position BIGINT NOT NULL,
  -- Empty for a case that was sent with its execution.
  case_id TEXT NOT NULL,
  case_version BIGINT NOT NULL,
  case_key TEXT NOT NULL,
  title TEXT NOT NULL,
  data_row TEXT NOT NULL,
  type TEXT NOT NULL,
  state TEXT NOT NULL,
  pool TEXT NOT NULL,
  lock_name TEXT NOT NULL,
  retry_of TEXT NOT NULL,
  steps BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  -- When a queued run got its turn, and its lock. Until then it is 0.
  released_at BIGINT NOT NULL DEFAULT 0,
  robot_id TEXT NOT NULL DEFAULT '',
  robot TEXT NOT NULL DEFAULT '',
  epoch BIGINT NOT NULL DEFAULT 0,
  lease_until BIGINT NOT NULL DEFAULT 0,
  cancelling BOOLEAN NOT NULL DEFAULT FALSE,
  need TEXT NOT NULL DEFAULT '',
  need_until BIGINT NOT NULL DEFAULT 0,
  steps_done BIGINT NOT NULL DEFAULT 0,
  started_at BIGINT NOT NULL DEFAULT 0,
  finished_at BIGINT NOT NULL DEFAULT 0,
  duration_ms BIGINT NOT NULL DEFAULT 0,
  verdict TEXT NOT NULL DEFAULT '',
  code TEXT NOT NULL DEFAULT '',
  reason TEXT NOT NULL DEFAULT '',
  cause TEXT NOT NULL DEFAULT '',
  adapted BOOLEAN NOT NULL DEFAULT FALSE,
  judged BOOLEAN NOT NULL DEFAULT FALSE,
  assisted BOOLEAN NOT NULL DEFAULT FALSE,
  recorded BOOLEAN NOT NULL DEFAULT FALSE,
  model_calls BIGINT NOT NULL DEFAULT 0,
  tokens BIGINT NOT NULL DEFAULT 0,
  cost DOUBLE PRECISION NOT NULL DEFAULT 0,
  override TEXT NOT NULL DEFAULT '',
  override_reason TEXT NOT NULL DEFAULT '',
  override_by TEXT NOT NULL DEFAULT '',
  revision BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX runs_of_execution ON runs (execution_id, position);
CREATE INDEX runs_of_case ON runs (case_id, finished_at);
CREATE INDEX runs_waiting ON runs (execution_id, position) WHERE state = 'queued' AND released_at = 0 AND type = 'autonomous';
CREATE INDEX runs_released ON runs (pool, released_at) WHERE state = 'queued' AND released_at > 0;
CREATE INDEX runs_leased ON runs (robot_id) WHERE lease_until > 0;

CREATE TABLE run_cases (
  run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
  doc TEXT NOT NULL
);

CREATE TABLE run_events (
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  epoch BIGINT NOT NULL,
  number BIGINT NOT NULL,
  kind TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (run_id, epoch, number)
);

CREATE TABLE run_results (
  run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
  doc TEXT NOT NULL
);

CREATE TABLE locks (
  project_id TEXT NOT NULL,
  name TEXT NOT NULL,
  run_id TEXT NOT NULL UNIQUE REFERENCES runs (id) ON DELETE CASCADE,
  PRIMARY KEY (project_id, name)
);
