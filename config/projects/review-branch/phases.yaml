# yaml-language-server: $schema=../../schemas/phases.json
phases:
  - id: review
    name: Review the branch
    type: review
    reviewers: [qa, security, devops]
    permissions: { edit: false, run: false }
    # A finding is the answer that was asked for, so nobody is asked what to do about it.
    escalation: []
