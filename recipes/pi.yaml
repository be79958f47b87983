# pi beside Bakeoff's own harness, on one model. Install it with `npm install -g @mariozechner/pi-coding-agent@0.73.1`.
name: pi
contestants:
  - { name: my-model, url: 'http://127.0.0.1:8080/v1' }
profiles:
  built-in: {}
  pi:
    command: [pi, --extension, ./pi-provider.js, --model, bakeoff/contestant, --no-session, --print, '{prompt}']
    env: { PI_OFFLINE: '1' }
suites: [agent-coding, agent-refactoring]
