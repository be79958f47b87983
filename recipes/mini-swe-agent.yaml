# mini-swe-agent beside Bakeoff's own harness, on one model. Install it with `pipx install mini-swe-agent==2.4.6`.
name: mini-swe-agent
contestants:
  - { name: my-model, url: 'http://127.0.0.1:8080/v1' }
profiles:
  built-in: {}
  mini-swe-agent:
    command: [mini, --yolo, --exit-immediately, --model, 'openai/{model}', --task, '{prompt}']
    env:
      MSWEA_CONFIGURED: 'true' # Skips its first-run questions.
      MSWEA_COST_TRACKING: ignore_errors # A local model has no price.
      LITELLM_LOCAL_MODEL_COST_MAP: 'True' # The price list cannot be downloaded.
suites: [agent-coding, agent-refactoring]
