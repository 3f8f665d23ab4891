.PHONY: build run test lint scripts web e2e web-bench bench load browser services cluster soak mutants dist

# One set of flags, so that building, testing and linting share what they compile.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -tags=nomsgpack

build:
	go build -o bin/testhand .

run: build browser
	bin/testhand serve --demo

cluster: build browser services
	@scripts/cluster

test: browser services
	go test -timeout 20m -p 3 ./...

soak: browser services
	TESTHAND_SOAK=$${TESTHAND_SOAK:-2000} go test ./e2e -run TestSoak -v -timeout 3h

mutants: browser
	go test ./e2e/mutants -v -timeout 1h -all $(MUTANTS)

dist:
	@scripts/dist

bench: browser
	@cd e2e && go test -timeout 1h -run 'TestWaits/$(PART)' -waits $(FLAGS)

load: browser services
	go test -run '^$$' -bench . -benchtime 1x -p 1 -timeout 1h ./...

browser:
	@scripts/ensure-browser

services:
	@scripts/ensure-services

# The targets below need Node and golangci-lint. Building and testing need neither.
node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch node_modules

scripts: node_modules
	npm run --silent build

web: node_modules
	npm run --silent types
	npm run --silent web

e2e: web browser
	$(MAKE) build
	npx playwright test -c web/e2e

web-bench: web browser
	$(MAKE) build
	npx playwright test -c web/e2e/bench.config.ts

lint: scripts web
	golangci-lint run
	npm run --silent lint
	git diff --exit-code -- agent/browser/script/dist e2e/dist web/dist
