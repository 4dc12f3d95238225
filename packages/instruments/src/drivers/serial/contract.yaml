bench:
  serial: { console: /nonexistent/board }
commands:
  - serial --send PING --expect PONG
  - unity console
