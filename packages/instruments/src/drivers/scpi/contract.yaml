bench:
  instruments: { scope: { path: /nonexistent/scope } }
commands:
  - scpi --query *IDN?
  - waveform 1
