import { folderWith } from '../testing/tasks.ts';
import { detectSteps } from './detect.ts';
import { usageOf } from './entered-folders.ts';
import { TreeFiles } from './tree-files.ts';

const LISTS = '{"dependencies": {"a": "1"}}';

/** Each step as `folder:program`, for a phase with one gate. */
async function stepsFor(tree, options = {}) {
  const files = new TreeFiles(folderWith(tree));
  const { folders } = usageOf({ gates: [{ options }], work: null }, files);
  const steps = await detectSteps(folders, files, async () => Object.keys(tree));
  return steps.map(({ folder, run }) => `${folder}:${run.split(' ')[0]}`);
}

test.each([
  [{ 'package.json': '{"scripts": {"test": "x"}, "dependencies": {}}' }, []],
  [{ 'package.json': '{' }, []],
  [{ 'package.json': '{"scripts": {"prepare": "make"}}' }, ['.:npm']],
  [{ 'package.json': LISTS, 'pnpm-lock.yaml': '' }, ['.:pnpm']],
  [{ 'package.json': LISTS, 'yarn.lock': '' }, ['.:yarn']],
  [{ 'Cargo.toml': '[dependencies]\n# a = "1"\n\n[features]\n', 'go.mod': 'module a\n' }, []],
  [{ 'Cargo.toml': '[dependencies]\na = "1"\n', 'go.mod': 'require a v1\n' }, ['.:cargo', '.:go']],
])('%j calls for %j', async (tree, steps) => {
  expect(await stepsFor(tree)).toEqual(steps);
});

describe('below the root', () => {
  const tree = {
    'package.json': '{"scripts": {"web": "cd web && npm test"}}',
    Makefile: 'check: unit\nunit:\n\t@cd web && npm test\n',
    'ci/test.sh': '#!/bin/sh\r\ncd web\r\nnpm test\r\n',
    'web/package.json': LISTS,
    'web/src/a.test.js': '',
    'test/fixtures/app/package.json': LISTS,
  };

  test.each([
    { command: 'cd web && npm test' },
    { command: '(cd ci; true) && cd "web/src" && node --test' },
    { command: 'cd "$HELIX_TREE_DIR/web"; npm test' },
    { command: 'npm --prefix=web test' },
    { command: 'CI=1 make -C web' },
    { command: "sh -c 'cd web; npm test'" },
    { command: 'node --test web/src/*.test.js' },
    { command: 'npm run web' },
    { command: 'make check' },
    { command: './ci/test.sh' },
    { folder: 'web/src' },
    { test_path: 'web/src/a.test.js' },
  ])('%j sets up the folder that it enters', async (options) => {
    expect(await stepsFor(tree, options)).toEqual(['web:npm']);
  });

  test.each(['npm test', 'node --test test/fixtures/app', 'ls web # cd web', 'cd ../web; cd /web'])(
    '`%s` leaves other manifests alone',
    async (command) => {
      expect(await stepsFor(tree, { command })).toEqual([]);
    },
  );

  test("a workspace's member is installed from the root, and an outsider in its own folder", async () => {
    const workspace = {
      'package.json': '{"workspaces": ["packages/*", "!packages/apart"]}',
      'packages/a/package.json': LISTS,
      'packages/apart/package.json': LISTS,
    };
    expect(await stepsFor(workspace, { folder: 'packages/a' })).toEqual(['.:npm']);
    expect(await stepsFor(workspace, { folder: 'packages/apart' })).toEqual([
      '.:npm',
      'packages/apart:npm',
    ]);
  });
});
