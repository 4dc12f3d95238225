import path from 'node:path';
import { Linter } from 'eslint';
import ts from 'typescript-eslint';
import config from '../../eslint.config.js';

const root = path.resolve(import.meta.dirname, '../..');

/** The project's own configuration, less the rules that need the file to exist. */
function complaints(file, code) {
  const untyped = [...config, ts.configs.disableTypeChecked] as any;
  return new Linter({ cwd: root })
    .verify(code, untyped, path.join(root, file))
    .filter(({ ruleId }) => ruleId !== '@typescript-eslint/no-unused-vars')
    .map(({ message }) => message);
}

test.each([
  ['packages/engine', "import { a } from '@helix/model';"],
  ['packages/engine', 'const stamp = new Date(0).toISOString();'],
  ['packages/engine', 'nodes.forEach(demote);'],
  ['packages/worker', "import type { A } from '@helix/engine';"],
  ['packages/worker', "export type { A } from '@helix/project';"],
  ['packages/cli', "import { a } from '@helix/project/settings';"],
  ['packages/cli', "import type { A } from '@helix/store';"],
  ['packages/cli', "await import('@helix/scheduler');"],
  ['services/api', "import { a } from '@helix/store';"],
  ['services/api', "import { a } from '../package.json';"],
])('%s may have: %s', (folder, code) => {
  expect(complaints(`${folder}/src/a.ts`, code)).toEqual([]);
});

test.each([
  ['services/api', "import { a } from '@helix/scheduler';", 'never import each other'],
  ['services/api', "import type { A } from '@helix/scheduler';", 'never import each other'],
  ['services/api', "await import('@helix/gate-runner');", 'never import each other'],
  ['services/api', "import { a } from '../../scheduler/src/a.ts';", 'outside services/api'],
  ['packages/model', "import type { A } from '@helix/text';", 'nothing of ours'],
  ['packages/files', "type A = import('@helix/project').A;", 'may import model, text.'],
  ['packages/worker', "import { a } from '@helix/project';", 'only types'],
  ['packages/worker', "export * from '@helix/project';", 'only types'],
  ['packages/gates', "await import('@helix/store');", 'may not import store'],
  ['packages/cli', "import { a } from '@helix/store';", 'lazily'],
  ['packages/unheard-of', "import { a } from '@helix/store';", 'no entry'],
  ['packages/engine', "import fs from 'node:fs';", 'pure'],
  ['packages/engine', "await import('node:fs');", 'pure'],
  ['packages/engine', 'const now = Date.now();', 'pure'],
  ['packages/engine', 'const now = new Date();', 'pure'],
  ['packages/engine', 'const luck = Math.random();', 'pure'],
  ['packages/engine', 'const home = process.env.HOME;', 'pure'],
  ['packages/engine', 'const has = phase.forEach !== undefined;', 'names no feature'],
  ['packages/engine', 'const { when } = node.phase;', 'names no feature'],
  ['packages/engine', "const has = 'candidates' in phase;", 'names no feature'],
  ['packages/engine', "const picks = parent?.phase.merge === 'pick';", 'names no feature'],
  ['packages/engine', "import { asWritten } from '@helix/model';", 'names no feature'],
  ['packages/files', 'export function one() { return 1; }', 'return type'],
])('%s may not have: %s', (folder, code, reason) => {
  expect(complaints(`${folder}/src/a.ts`, code)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ['engine/src/state/a.ts', '../job/commands.ts', 'upward from state/'],
  ['engine/src/state/a.ts', '../decide.ts', 'upward from state/: decide.ts → '],
  ['engine/src/unheard-of/a.ts', '../state/state.ts', 'its place in'],
  ['engine/src/state/records.ts', './state.ts', 'circle: state/records.ts → state/state.ts → '],
])('%s may not import %s', (file, source, reason) => {
  expect(complaints(`packages/${file}`, `import type { A } from '${source}';`)).toEqual([
    expect.stringContaining(reason),
  ]);
});

test('a folder may import one below it', () => {
  const code = "import { a } from '../state/state.ts';";
  expect(complaints('packages/engine/src/job/a.ts', code)).toEqual([]);
});

test('a test may import anything, but may not be switched off', () => {
  const file = 'packages/files/src/a.test.ts';
  expect(complaints(file, "import { a } from '@helix/store';")).toEqual([]);
  expect(complaints(file, "test.skip('a', () => {});")).toHaveLength(1);
});
