# yaml-language-server: $schema=../../schemas/phases.json
phases:
  - id: fix
    name: Fix the bug, with a test that proves it
    type: development
    prompt: |
      The request describes a bug in this repository.

      1. Find its cause.
      2. Add a test that fails because of it, beside the tests that are there and in their style.
         Run that test, and see it fail for the right reason.
      3. Fix the cause, with the smallest change that does so. Look for the same mistake nearby.
      4. Run all the tests.

      Leave the existing tests as they are, unless one of them demands the wrong behaviour.
    gates:
      - files_exist
      - syntax_check
      - { type: tests_pass, prove: true }
