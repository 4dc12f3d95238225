# yaml-language-server: $schema=../../schemas/project.json
project:
  name: update-dependencies
  description: Update outdated dependencies, one at a time.

params:
  only:
    default: []
    description: The dependencies to update. If empty, all that are outdated.
  major:
    default: false
    description: Whether to take new major versions too.
  max_updates:
    default: 10
    description: How many dependencies to update.
