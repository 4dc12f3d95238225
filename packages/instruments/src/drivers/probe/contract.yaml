bench:
  probe: { driver: pyocd, program: /nonexistent/pyocd, serial: '066DFF' }
commands:
  - flash firmware.bin --address 0
  - reset
  - memory 0x20 --expect 1
  - register pc
