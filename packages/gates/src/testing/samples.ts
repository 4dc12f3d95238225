import fs from 'node:fs';
import { installedPath } from '@helix/project';
import { reviewOf } from '../panel/review.ts';
import { firmwareWith } from './firmware.ts';
import type { Trial } from './trial.ts';

/** What the contract suite needs of each gate in the registry. */
export interface Sample extends Omit<Trial, 'gates' | 'output'> {
  options?: object;
  good: Omit<Trial, 'gates'>;
  /** Null for a gate that refuses nothing. */
  bad: Omit<Trial, 'gates'> | null;
  /** What the refusal must name. */
  culprit?: string;
}

export const spec = (files: unknown[]) => ({
  meta: { domain: 'encoder' },
  request: { original: 'Read the position' },
  implementation: { files_to_create: files, acceptance_criteria: ['It reads.'] },
});

export const ADR = `---
adr_id: "007"
title: Clock
status: Proposed
---
## Context
## Decision
## Implementation
## Documentation
## Acceptance Criteria
- [ ] It ticks.
## Consequences
`;

/** A file for Node's runner, with a test for each entry: its title and its body. */
export const nodeTests = (bodies: Record<string, string>) =>
  [
    "import assert from 'node:assert';",
    "import test from 'node:test';",
    ...Object.entries(bodies).map(([title, body]) => `test('${title}', async (t) => { ${body} });`),
    '',
  ].join('\n');

const outputs = (good: Trial['output'], bad: Trial['output'], culprit: string) => ({
  good: { output: good },
  bad: { output: bad },
  culprit,
});

/** One run on a bench, whose only step is a check. */
const ping = (status: 'passed' | 'failed') => ({
  evidence: {
    ...{ format: 1, bench: 'f4-a', source: 'steps', firmware: [], reports: [], unity: null },
    succeeded: status === 'passed',
    steps: [{ step: 'serial: expect "PONG"', status, check: true, message: 'PONG' }],
    logTail: '',
  },
});
const onBench = { good: ping('passed'), bad: ping('failed'), culprit: 'PONG' };

const QA_PROMPT = fs.readFileSync(installedPath('config/prompts/pr-quality-gate-qa.md'), 'utf8');

const panelSays = (answer: string) => ({
  'review.json': reviewOf({ type: 'CODE', files: [] }, [{ name: 'qa', model: null, answer }]),
});

export const SAMPLES: Record<string, Sample> = {
  adr_valid: outputs(
    { 'ADR-7.md': ADR },
    { 'ADR-7.md': ADR.replace('Proposed', 'Maybe') },
    'ADR-7.md:4',
  ),
  ask_person: { good: {}, bad: null },
  command: {
    options: { command: 'test -f output/done || { echo not done; exit 3; }' },
    ...outputs({ done: 'x' }, { other: 'x' }, 'not done'),
  },
  docs_complete: {
    ancestors: { plan: { 'spec.yaml': spec(['a.py', 'docs/use.md']) } },
    ...outputs(
      { 'docs/use.md': '# Use\n' },
      { 'docs/use.md': ' \n', 'README.md': '# A' },
      'docs/use.md',
    ),
  },
  escalation_decision: outputs(
    { 'decision.json': { action: 'retry' } },
    { 'decision.json': { action: 'retry', gates: [] } },
    'gates',
  ),
  files_created: {
    ancestors: { plan: { 'spec.yaml': spec(['a.py', { path: 'b.py' }]) } },
    ...outputs({ 'a.py': 'x', 'b.py': 'x' }, { 'a.py': 'x' }, 'b.py'),
  },
  files_exist: {
    options: { files: ['*.txt'] },
    ...outputs({ 'a.txt': 'x' }, { 'a.md': 'x' }, '*.txt'),
  },
  grep_forbidden: {
    options: { patterns: ['(?i)^fixme$'] },
    ...outputs({ 'a.txt': 'no fixme\n' }, { 'a.txt': 'one\nFIXME\n' }, 'a.txt:2'),
  },
  hil_passed: onBench,
  json_schema: {
    options: { file: 'a.json', schema: { properties: { bits: { type: 'integer' } } } },
    ...outputs({ 'a.json': { bits: 12 } }, { 'a.json': { bits: 'many' } }, 'a.json:2'),
  },
  list_valid: {
    options: { list: 'list.json', fields: ['{{item.name}}'] },
    ...outputs({ 'list.json': [{ name: 'a' }] }, { 'list.json': [{ name: 'a' }, {}] }, 'number 2'),
  },
  poc_working: onBench,
  prompts_valid: outputs(
    { 'pr-quality-gate-qa.md': QA_PROMPT },
    {
      'pr-quality-gate-qa.md': QA_PROMPT.replace('## Expected Patterns', '## Patterns'),
      'config/prompts/rules.yaml': 'shipped_rules: false\n',
    },
    'pr-quality-gate-qa.md:1 required-sections',
  ),
  review_approved: outputs(
    { 'review.json': { status: 'Approved' } },
    { 'review.json': { status: 'changes_requested', feedback: ['Name the unit.'] } },
    'Name the unit.',
  ),
  review_panel: outputs(
    panelSays('VERDICT: WARN\nMESSAGE: Thin tests.'),
    panelSays('VERDICT: CRITICAL_FAIL\nMESSAGE: No tests.'),
    'qa (fail): No tests.',
  ),
  reviewer_verdict: outputs(
    { 'answer.md': 'VERDICT: CRITICAL_FAIL\nMESSAGE: No tests.\n' },
    { 'answer.md': 'VERDICT: PASS\n' },
    'cut off',
  ),
  scored_items: {
    options: { file: 'a.jsonl', field: 'text', score_field: 'score' },
    ...outputs(
      { 'a.jsonl': '{"id": "a", "text": "Süß", "score": 0.7}\n{"text": "b", "score": "1"}\n' },
      {
        'a.jsonl': '{"id": "a", "text": "x", "score": 1}\n{"id": "b", "text": "x", "score": 0.6}\n',
        'quality_report.json': { passed: true, items: [] },
      },
      'item "b": its score 0.6',
    ),
  },
  size: {
    options: { file: 'fw.elf', flash: '1K' },
    ...outputs(
      { 'fw.elf': firmwareWith('const char table[100] = {1};') },
      { 'fw.elf': firmwareWith('const char table[2000] = {1};') },
      'fw.elf',
    ),
  },
  spec_complete: outputs(
    { 'spec.yaml': spec(['a.py']) },
    { 'spec.yaml': spec([' ']) },
    'files_to_create',
  ),
  syntax_check: outputs({ 'a.js': 'let a;\n' }, { 'a.js': '\nlet (;\n' }, 'a.js:2'),
  tests_pass: {
    shared: {
      'a.test.mjs': `import fs from 'node:fs';\n${nodeTests({ answers: "assert(fs.existsSync('42'));" })}`,
    },
    ...outputs({ 42: 'x' }, { 41: 'x' }, 'answers'),
  },
  unchanged: {
    options: { files: ['tests'] },
    shared: { 'tests/a.txt': 'one' },
    ...outputs({ 'b.txt': 'two' }, { 'tests/a.txt': 'two' }, 'tests/a.txt'),
  },
};
