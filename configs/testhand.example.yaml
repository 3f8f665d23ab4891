# Copy to testhand.yaml in the folder that you run from, or name it with --settings.
# Each key is a flag of `testhand run`. Passwords never go here: see docs/credentials.md.
param:
  baseUrl: https://staging.example.com
credential: tester
allowed-hosts: [staging.example.com, "*.cdn.example.com"]
locale: en-GB
time-zone: Europe/London
step-timeout: 15s

# model: gemini
guidance:
  menus: Orders and returns are under Operations.
