# yaml-language-server: $schema=../../schemas/phases.json
phases:
  - id: survey
    name: Find out how to measure coverage
    prompt: |
      Find out how to measure the line coverage of this repository's tests. Change no file of the
      repository. Write two files:

      - `output/sources.txt`: source files that deserve tests, one path from the root a line. Name
        at most 20, those with the fewest tests. Leave out tests and generated code. If this list is
        not empty, name exactly its files: {{params.files}}
      - `output/coverage.sh`: a script for `sh` that starts at the root, runs all the tests with
        coverage, and prints as its last line the percentage of covered lines of the file `$1`, as a
        bare number. It prints 0 for a file that no test loads. It must also run tests that are
        added later. If it needs a tool that the repository lacks, it installs that outside the
        repository.
    output: [sources.txt, coverage.sh]
    gates:
      - { type: unchanged, files: ['**'] }
      - name: measures
        type: command
        command: sh "$HELIX_PROJECT_DIR/measure.sh" try "$HELIX_OUTPUT_DIR"

  # A command takes the figures, so that no agent's word is taken for them.
  - id: measure
    name: Measure the coverage of each file
    run: sh "$HELIX_PROJECT_DIR/measure.sh" list "$HELIX_INPUT_DIR/survey"

  - id: cover
    name: Add tests
    type: development
    for_each: measure/files.txt
    optional: true
    prompt: |
      Add tests for `{{item}}`, until about {{params.target}}% of its lines are covered.
      `sh input/survey/coverage.sh FILE` prints the present figure.

      Test what the code does for its callers, with assertions that would fail if it did something
      else. Follow the style of the tests that are there, but write yours into a new file of their
      own, since others are adding tests at the same time. Change no other file. If you find a bug,
      describe it in `output/bugs.md`, and write no test that demands it.
    gates:
      # Deleting code, or leaving it out of the measurement, would raise the figure too.
      - { name: only_tests, type: unchanged, files: ['**'], except: tests }
      - syntax_check
      - tests_pass
      - name: coverage_rises
        type: command
        command: sh "$HELIX_PROJECT_DIR/measure.sh" compare "$HELIX_INPUT_DIR/survey"
