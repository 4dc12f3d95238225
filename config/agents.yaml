# yaml-language-server: $schema=./schemas/agents.json
# A project's config/agents.yaml, and then its project.yaml, are laid over this file key by key.

agents:
  claude-code: { kind: claude-code }
  codex: { kind: codex }
  gemini: { kind: gemini }

# Dollars for a million tokens, for agents that report tokens but no cost. These are list prices
# of 2026, without the surcharges for very long prompts. Set your own if they differ.
prices:
  gpt-5: { input: 1.25, cached_input: 0.125, output: 10 }
  gpt-5-mini: { input: 0.25, cached_input: 0.025, output: 2 }
  gpt-5-codex: { input: 1.25, cached_input: 0.125, output: 10 }
  gpt-5.1: { input: 1.25, cached_input: 0.125, output: 10 }
  gpt-5.1-codex: { input: 1.25, cached_input: 0.125, output: 10 }
  gpt-5.2: { input: 1.75, cached_input: 0.175, output: 14 }
  gpt-5.2-codex: { input: 1.75, cached_input: 0.175, output: 14 }
  gpt-5.3-codex: { input: 1.75, cached_input: 0.175, output: 14 }
  gpt-5.4: { input: 2.5, cached_input: 0.25, output: 15 }
  gpt-6.3-astra: { input: 8, cached_input: 0.4, output: 40 }
  gemini-2.5-pro: { input: 1.25, cached_input: 0.125, output: 10 }
  gemini-2.5-flash: { input: 0.3, cached_input: 0.03, output: 2.5 }
  gemini-2.5-flash-lite: { input: 0.1, cached_input: 0.01, output: 0.4 }
  gemini-3-flash-preview: { input: 0.5, cached_input: 0.05, output: 3 }
  gemini-3.1-pro-preview: { input: 2, cached_input: 0.2, output: 12 }
  gemini-3.1-pro-preview-customtools: { input: 2, cached_input: 0.2, output: 12 }
  gemini-3.1-flash-lite: { input: 0.25, cached_input: 0.025, output: 1.5 }
  gemini-3.5-flash: { input: 1.5, cached_input: 0.15, output: 9 }
  gemini-3.8-flash: { input: 1.5, cached_input: 0.15, output: 7.5 } # from January 2027

  # Claude Code reports its own cost, unless it is cut off. Such an attempt is priced by its model's
  # family, at the lowest list price in it of December 2026, and is marked "at least".
  claude-fable: { input: 10, cached_input: 0.25, output: 50 }
  claude-opus: { input: 4, cached_input: 0.2, output: 20 }
  claude-sonnet: { input: 2, cached_input: 0.1, output: 10 }
  claude-haiku: { input: 0.1, cached_input: 0.01, output: 0.5 }
