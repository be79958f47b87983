# Names that select several built-in suites at once.
assistant: [home-assistant, calendar, todo, portfolio, coding-conflict, coding-drift]
agents:
  - agent-coding
  - agent-adherence
  - agent-refactoring
  - agent-terminal
  - agent-tools
  - agent-recovery
  - agent-loop
  - agent-navigation
  - agent-review
  - agent-delegation
