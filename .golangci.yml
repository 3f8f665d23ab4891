version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, nilerr, revive, unconvert, unparam]
  settings:
    depguard:
      rules:
        agent:
          files: ["**/agent/**"]
          deny: [{ pkg: testhand/server, desc: the robot and the server share only shared/ }]
        server:
          files: ["**/server/**"]
          deny: [{ pkg: testhand/agent, desc: the robot and the server share only shared/ }]
        shared:
          files: ["${base-path}/shared/**"]
          deny:
            - { pkg: testhand/agent, desc: shared/ imports neither side }
            - { pkg: testhand/server, desc: shared/ imports neither side }
        protocol:
          files: ["!**/agent/browser/**"]
          deny: [{ pkg: github.com/chromedp, desc: Chromium's protocol stays inside agent/browser }]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
