# yaml-language-server: $schema=../../schemas/project.json
project:
  name: raise-coverage
  description: Add tests for the least covered files, one file at a time.

params:
  files:
    default: []
    description: The source files to consider. If empty, an agent lists them.
  target:
    default: 80
    description: A file with this percentage of its lines covered is left alone.
  max_files:
    default: 5
    description: How many files to work on, the least covered first.
