bench:
  can: { driver: slcan, path: /nonexistent/adapter }
commands:
  - can --send 123#01 --expect 124
  - canopen --node 5 --read 0x6004
