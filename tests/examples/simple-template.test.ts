import fs from 'node:fs';
import path from 'node:path';
import {
  afterSteps,
  cleanEnvironment,
  folderWithAgent,
  inSteps,
  LoopbackNetwork,
  mustRun,
  phaseOf,
  readText,
  type Script,
  startModel,
  tempFolder,
  CONFINED,
} from '../support/index.ts';

const REQUEST = 'Write a function that shouts a greeting.';
const OBJECTION = 'greet.js: trim the name before greeting it';

const ADR = `---
adr_id: "001"
title: One function
status: Proposed
---
## Context
## Decision
## Implementation
## Documentation
## Acceptance Criteria
- [ ] greet("ada") is "HELLO ADA".
## Consequences
`;
const SPEC = JSON.stringify({
  meta: { domain: 'text' },
  request: { original: REQUEST },
  implementation: {
    files_to_create: ['package.json', 'greet.js', 'greet.test.js'],
    acceptance_criteria: ['greet("ada") is "HELLO ADA"'],
  },
});
const CODE = "module.exports = (name) => require('shout')('hello ' + name);\n";
const TEST = `require('node:test')('shouts', () => {
  require('node:assert').equal(require('./greet.js')('ada'), 'HELLO ADA');
});
`;

const claudeFolder = await folderWithAgent('claude');
const network = await LoopbackNetwork.open();
afterAll(() => network.close());

async function packedDependency(): Promise<string> {
  const folder = tempFolder({
    'package/package.json': { name: 'shout', version: '1.0.0' },
    'package/index.js': 'module.exports = (text) => text.toUpperCase();\n',
  });
  await mustRun(['tar', '-czf', 'shout.tgz', 'package'], { cwd: folder });
  return path.join(folder, 'shout.tgz');
}

/** Each role acts only on what its prompt and its tools tell it. */
function team(tarball: string): Script {
  const manifest = { scripts: { test: 'node --test' }, dependencies: { shout: `file:${tarball}` } };
  const architect = inSteps(
    { write: 'output/ADR-001.md', content: ADR },
    { write: 'output/spec.yaml', content: SPEC },
  );
  const developer = inSteps(
    { write: 'output/package.json', content: JSON.stringify(manifest) },
    { write: 'output/greet.js', content: CODE },
    { write: 'output/greet.test.js', content: TEST },
  );
  const mender = inSteps({ run: "sed -i 's/+ name/+ name.trim()/' output/greet.js" });
  const reviewer: Script = (request) => {
    const verdict = request.toolResults[0]?.includes('trim()')
      ? { status: 'approved' }
      : { status: 'changes_requested', feedback: [OBJECTION] };
    return inSteps(
      { run: 'cat input/development/greet.js' },
      { write: 'output/review.json', content: JSON.stringify(verdict) },
    )(request);
  };
  const writer = inSteps({ write: 'output/README.md', content: '# greet\n\nRun `npm test`.\n' });

  return (request) => {
    const says = (words: string) => request.text.includes(words);
    if (says('You are the architect')) return architect(request);
    if (says('You are the reviewer')) return reviewer(request);
    if (says('You are the technical writer')) return writer(request);
    return says(OBJECTION) ? afterSteps(3, mender)(request) : developer(request);
  };
}

test('the simple template takes a one-line request to a finished tree, through one rework', async () => {
  const tarball = await packedDependency();
  const model = await startModel(network, team(tarball));
  const helix = await network.helix({
    ...CONFINED,
    HELIX_SANDBOX_READ: path.dirname(tarball),
    PATH: `${claudeFolder}:${cleanEnvironment().PATH}`,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy-key-4711',
  });
  const tree = path.join(tempFolder(), 'tree');

  try {
    const flags = ['--type', 'simple', '--request', REQUEST, '--agent', 'claude-code'];
    await helix.json(['project', 'create', 'greeter', ...flags]);
    const job = await helix.run('greeter');
    await helix.json(['pull', job.job_id, '--tree', tree]);

    const events = await helix.events(job.job_id);
    const named = (wanted: string) => events.filter(({ name }) => name === wanted);
    expect(named('gate_failed').map(({ data }) => data.gate)).toEqual(['review_approved']);
    expect(named('rework').map(({ data }) => data.target)).toEqual(['development']);
    expect(phaseOf(job, 'development').gates.map(({ gate }) => gate)).toEqual([
      'files_exist',
      'syntax_check',
      'tests_pass',
      'files_created',
    ]);
    expect(model.requests.filter(({ text }) => !text.includes(REQUEST))).toEqual([]);
  } finally {
    await helix.down();
    model.close();
  }

  expect(readText(tree, 'greet.js')).toContain('name.trim()');
  expect(readText(tree, 'README.md')).toContain('# greet');
  expect(fs.existsSync(path.join(tree, 'node_modules'))).toBe(false);
  const installAndTest = 'npm install --offline --no-audit && npm test';
  const options = { cwd: tree, env: cleanEnvironment() };
  expect(await mustRun(['sh', '-c', installAndTest], options)).toMatch(/pass 1/);
});
