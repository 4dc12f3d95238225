bench:
  modbus: { meter: { path: /nonexistent/rs485 } }
commands:
  - modbus --read input --address 0
