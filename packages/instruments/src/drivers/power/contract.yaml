bench:
  power: { on: /nonexistent/switch on, off: /nonexistent/switch off }
commands:
  - power cycle
