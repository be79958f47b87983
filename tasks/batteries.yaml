# Names that select several built-in suites at once.
assistant: [home-assistant, calendar, todo, portfolio]
