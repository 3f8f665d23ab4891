# The whole stack on one machine, for a trial. Put a long random value for each of these in .env, beside this file:
#   POSTGRES_PASSWORD, S3_SECRET_KEY, VAULT_ROOT_TOKEN, VAULT_SERVER_TOKEN, VAULT_ROBOT_TOKEN, TESTHAND_ROBOT_TOKEN
# Then: docker compose up --build, and open the link that the server prints.
# Vault is in development mode, and forgets its credentials when it stops. For real use, point to your own.
name: testhand

x-testhand: &testhand
  build: { context: ../.., dockerfile: configs/docker/Dockerfile }
  restart: unless-stopped

services:
  server:
    <<: *testhand
    command: [serve, --robots, "0"]
    environment:
      TESTHAND_PUBLIC_URL: http://localhost:8080
      TESTHAND_VIDEO_ADDRESS: 127.0.0.1
      TESTHAND_DATABASE: postgres://testhand:${POSTGRES_PASSWORD:?}@postgres/testhand?sslmode=disable
      TESTHAND_REDIS: redis://redis:6379
      TESTHAND_S3: http://s3:9000/testhand
      TESTHAND_S3_ACCESS_KEY: testhand
      TESTHAND_S3_SECRET_KEY: ${S3_SECRET_KEY:?}
      TESTHAND_VAULT: http://vault:8200
      TESTHAND_VAULT_TOKEN: ${VAULT_SERVER_TOKEN:?}
      TESTHAND_ROBOT_TOKEN: ${TESTHAND_ROBOT_TOKEN:?}
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8443:8443/tcp", "127.0.0.1:8443:8443/udp"]
    volumes: [server:/data]
    networks: [storage, robots]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
      s3: { condition: service_started }
      vault-setup: { condition: service_completed_successfully }

  robot:
    <<: *testhand
    # A container's default profile does not let Chromium make its own sandbox, so the container has to be that.
    command: [robot, --server, "http://server:8080", --slots, "2", --browser-arg=--no-sandbox]
    environment:
      TESTHAND_ROBOT_TOKEN: ${TESTHAND_ROBOT_TOKEN:?}
      TESTHAND_VAULT: http://vault:8200
      TESTHAND_VAULT_TOKEN: ${VAULT_ROBOT_TOKEN:?}
    deploy: { replicas: 2 }
    shm_size: 1gb
    stop_grace_period: 5m
    volumes: [robots:/data]
    networks: [robots]
    depends_on: [server]

  postgres:
    image: postgres:17
    environment: { POSTGRES_USER: testhand, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, testhand], interval: 2s, retries: 30 }
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [storage]

  redis:
    image: redis:8
    command: [redis-server, --save, ""]
    networks: [storage]

  s3:
    image: rclone/rclone:1
    entrypoint: [sh, -c, 'mkdir -p /data/testhand && exec rclone serve s3 --addr :9000 --auth-key "testhand,$$SECRET" /data']
    environment: { SECRET: "${S3_SECRET_KEY:?}" }
    volumes: [files:/data]
    networks: [storage]

  vault:
    image: hashicorp/vault
    cap_add: [IPC_LOCK]
    environment: { VAULT_DEV_ROOT_TOKEN_ID: "${VAULT_ROOT_TOKEN:?}", VAULT_DEV_LISTEN_ADDRESS: "0.0.0.0:8200" }
    healthcheck: { test: [CMD, vault, status, "-address=http://127.0.0.1:8200"], interval: 2s, retries: 30 }
    networks: [robots]

  vault-setup:
    image: hashicorp/vault
    entrypoint:
      - sh
      - -ec
      - |
        grant() {
          vault policy write "$$1" "/policies/$$1.hcl"
          vault token lookup "$$2" >/dev/null 2>&1 || vault token create -id="$$2" -policy="$$1" -period=24h >/dev/null
        }
        grant server "$$SERVER"
        grant robot "$$ROBOT"
    environment:
      VAULT_ADDR: http://vault:8200
      VAULT_TOKEN: ${VAULT_ROOT_TOKEN:?}
      SERVER: ${VAULT_SERVER_TOKEN:?}
      ROBOT: ${VAULT_ROBOT_TOKEN:?}
    volumes: ["../vault:/policies:ro"]
    networks: [robots]
    depends_on:
      vault: { condition: service_healthy }

networks: { storage: {}, robots: {} }
volumes: { server: {}, robots: {}, postgres: {}, files: {} }
