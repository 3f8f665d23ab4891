-- +goose Up
CREATE TABLE tasks (
  id TEXT PRIMARY KEY,
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  kind TEXT NOT NULL,
  listed BOOLEAN NOT NULL,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  name TEXT NOT NULL DEFAULT '',
  stage TEXT NOT NULL DEFAULT '',
  status TEXT NOT NULL DEFAULT '',
  reason TEXT NOT NULL DEFAULT '',
  latest TEXT NOT NULL DEFAULT '',
  -- The latest stretch, and when it must end.
  run_id TEXT NOT NULL DEFAULT '',
  deadline BIGINT NOT NULL DEFAULT 0,
  halt TEXT NOT NULL DEFAULT '',
  started_at BIGINT NOT NULL DEFAULT 0,
  finished_at BIGINT NOT NULL DEFAULT 0,
  updated_at BIGINT NOT NULL DEFAULT 0,
  activities BIGINT NOT NULL DEFAULT 0,
  model_calls BIGINT NOT NULL DEFAULT 0,
  tokens BIGINT NOT NULL DEFAULT 0,
  cost DOUBLE PRECISION NOT NULL DEFAULT 0,
  revision BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX tasks_of_project ON tasks (project_id, finished_at);
CREATE INDEX tasks_working ON tasks (deadline) WHERE status = 'working';

-- The large parts of a task, which change at different times.
CREATE TABLE task_parts (
  task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  part TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (task_id, part)
);

CREATE TABLE task_activity (
  task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (task_id, number)
);

CREATE TABLE task_cases (
  task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (task_id, number)
);

CREATE TABLE app_summaries (
  project_id TEXT PRIMARY KEY REFERENCES projects (id) ON DELETE CASCADE,
  summary TEXT NOT NULL
);

-- A stretch of a task is an execution of one run. Its number is below 0, which keeps it out of lists.
ALTER TABLE executions ADD COLUMN task_id TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN task_id TEXT NOT NULL DEFAULT '';
CREATE INDEX runs_of_task ON runs (task_id) WHERE type = 'task';
