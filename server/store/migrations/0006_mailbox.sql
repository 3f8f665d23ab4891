-- +goose Up
CREATE TABLE mailbox_addresses (
  address TEXT PRIMARY KEY,
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  created_at BIGINT NOT NULL,
  messages BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX mailbox_addresses_of_run ON mailbox_addresses (run_id);

CREATE TABLE mailbox_messages (
  address TEXT NOT NULL REFERENCES mailbox_addresses (address) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (address, number)
);
