-- +goose Up
ALTER TABLE robots ADD COLUMN obstacle TEXT NOT NULL DEFAULT '';
