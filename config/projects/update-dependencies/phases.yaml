# yaml-language-server: $schema=../../schemas/phases.json
phases:
  - id: outdated
    name: List the outdated dependencies
    prompt: |
      Find the direct dependencies of this repository that have a newer stable version. Ask its
      package manager, and change no file of the repository.

      - Take new major versions too: {{params.major}}. If not, name the newest version that is
        compatible with the present one.
      - If this list is not empty, consider only its dependencies: {{params.only}}
      - Name at most {{params.max_updates}}: security fixes first, then the smallest steps.

      Write them to `output/outdated.json`, or `[]` if there are none:

          [{"name": "left-pad", "from": "1.1.0", "to": "1.3.0"}]
    gates:
      - { type: unchanged, files: ['**'] }

  # All updates write the same lockfile, so each starts from the one before it.
  - id: update
    name: Update
    type: development
    for_each: outdated/outdated.json
    sequential: true
    optional: true
    input_from: []
    prompt: |
      Update the dependency {{item.name}} from {{item.from}} to {{item.to}}, and no other unless that
      version needs it. Use the package manager, so that the manifest and the lockfile agree. Read
      what has changed between the two versions, and adapt the code where it has to be. Weaken no
      test.
    gates:
      - files_exist
      - syntax_check
      - name: names_version
        type: command
        command: sh "$HELIX_PROJECT_DIR/names-version.sh"
      - tests_pass
