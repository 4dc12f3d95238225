# yaml-language-server: $schema=../../schemas/project.json
project:
  name: fix-bug
  description: Fix a bug, with a test that proves it.

requires_request: true
