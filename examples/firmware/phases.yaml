# yaml-language-server: $schema=../../config/schemas/phases.json
phases:
  - id: build
    type: development
    output: [firmware.elf]
    gates:
      # The image that goes to the bench must be the one that the sources give.
      - type: command
        command: make -C "$HELIX_PROJECT_DIR" OUT="$HELIX_OUTPUT_DIR" check
      - { type: size, file: firmware.elf, flash: 256K, ram: 64K }

  - id: hil-test
    type: hardware-test
    depends_on: build
    tools: [jtag, serial, can-interface]
    steps:
      - flash: input/build/firmware.elf
      - serial: { expect: READY }
      - serial: { send: PING, expect: PONG }
      - serial: { send: CRC 123456789, expect: CRC=4B37 }
      - can: { send: 100#313233, expect: 101#7A75 }
      - serial: { send: SELFTEST }
      - tests: { min_tests: 3, timeout: 10s }
    rework: build
