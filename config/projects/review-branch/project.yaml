# yaml-language-server: $schema=../../schemas/project.json
project:
  name: review-branch
  description: Review what the current branch has changed.

params:
  base:
    default: ''
    description: The branch that it is to be merged into. If empty, the main branch.

repo: { since: params.base }

# The reviewers only read.
setup: false
