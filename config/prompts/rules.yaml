# yaml-language-server: $schema=../schemas/rules.json
# What `helix prompts lint` asks of a reviewer's prompt. A rules.yaml beside a team's own prompts
# is laid over this one, rule by rule. The keys are described in docs/guides/prompt-lint.md.

files: [pr-quality-gate-*.md]
required: [pr-quality-gate-qa.md, pr-quality-gate-security.md, pr-quality-gate-devops.md]

rules:
  required-sections:
    sections: [PR Type Detection, Expected Patterns, Verdict Thresholds]
    message: A reviewer needs all three sections.

  output-format:
    require:
      - what: 'The line `VERDICT: [PASS|WARN|CRITICAL_FAIL]`'
        pattern: '^VERDICT: \[?PASS ?\| ?WARN ?\| ?CRITICAL_FAIL( ?\| ?[A-Z_]+)*\]?$'
      - what: 'The line `MESSAGE: …`'
        pattern: '^MESSAGE: \S'
    message: Show the two closing lines as the panel reads them, or every answer is inconclusive.

  file-categories:
    section: PR Type Detection
    categories: true
    message: The prompt's categories and examples must agree with file-categories.yaml.

  single-type:
    section: PR Type Detection
    require:
      what: A statement on changes of one category
      pattern: '(?i)\b(all|every|only)\b[^.]*\b(one|same|single) (category|type)\b'
    message: Say that a change whose files all have one category is of that type.

  mixed-type:
    section: PR Type Detection
    require:
      what: A statement on MIXED changes
      pattern: '(?i)\b(more than one|several|multiple|two or more)\b[^.]*\bMIXED\b|\bMIXED\b[^.]*\b(more than one|several|multiple|two or more|combination of)\b'
    message: Say that a change with files of more than one category is MIXED.

  docs-exemption:
    section: Verdict Thresholds
    require:
      what: The exemption of documentation
      pattern: '(?i)\bDOCS-only\b[^.]*\b((never|not|cannot|exempt from)\b[^.]*\bCRITICAL_FAIL\b|CRITICAL_FAIL\W+((is|does) )?(not|never) (appl|allowed|possible|used))'
    message: Say that a DOCS-only change is never CRITICAL_FAIL.

  no-docs-trigger:
    section: Verdict Thresholds > CRITICAL_FAIL
    forbid: '^[|*+-][A-Z,/*`\s]*\bDOCS\b[A-Z,/*`\s]*[|:]'
    message: Documentation has no CRITICAL_FAIL triggers.

  expected-patterns:
    section: Expected Patterns
    require:
      - what: 'A statement that these patterns are not to be flagged'
        pattern: '(?i)\b(do not|don.t|never|must not) (be )?flag'
      - what: 'A list or a table of patterns'
        pattern: '^([*+-]|\d+\.|\|) *[^\s|:-]'
    message: List the patterns that must not be flagged, or good changes are blocked.

  typed-triggers:
    section: Verdict Thresholds > CRITICAL_FAIL
    require:
      - what: 'A list of triggers for CODE'
        pattern: '^[|*+#-][^:|]*\bCODE\b'
      - what: 'A list of triggers for WORKFLOW'
        pattern: '^[|*+#-][^:|]*\bWORKFLOW\b'
      - what: 'A list of triggers for CONFIG'
        pattern: '^[|*+#-][^:|]*\bCONFIG\b'
      - what: 'A list of triggers for PROMPT'
        pattern: '^[|*+#-][^:|]*\bPROMPT\b'
    message: Give each type its own CRITICAL_FAIL triggers, or bad changes get through.

  known-terms:
    forbid:
      - '\b(FAIL|FAILED|FAILURE|CRITICAL|BLOCK|BLOCKER|REJECT|REJECTED|WARNING|PASSED|APPROVE|APPROVED)\b'
      - '\b(DOC|DOCUMENTATION|CONFIGURATION|WORKFLOWS|PROMPTS)\b'
    message: Use PASS, WARN and CRITICAL_FAIL, and CODE, WORKFLOW, CONFIG, PROMPT, DOCS and MIXED.

  same-terms:
    section: Verdict Thresholds
    same: '^#+ +([A-Z][A-Z_]+)\s*$'
    message: All prompts must define the same verdicts.
