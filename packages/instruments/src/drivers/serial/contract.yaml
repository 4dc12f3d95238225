bench:
  serial: { console: /nonexistent/board }
commands:
  - serial --send PING --expect PONG
  - tests --min-tests 2
  - unity console
