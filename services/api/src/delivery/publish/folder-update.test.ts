import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { NO_SPEND } from '@helix/engine';
import { DiskStore } from '@helix/files';
import { DEFAULT_LIMITS } from '@helix/project';
import { parse } from 'yaml';
import { editedOutputs } from '../../project-folder/manifest.ts';
import { updateFolder } from './folder-update.ts';

const temp = () => fs.mkdtempSync(path.join(os.tmpdir(), 'publish-'));
const store = new DiskStore(temp());
let root: string;
beforeEach(() => void (root = temp()));

const at = (file: string) => path.join(root, file);

function write(file: string, text: string) {
  fs.mkdirSync(path.dirname(at(file)), { recursive: true });
  fs.writeFileSync(at(file), text);
}

function contents(folder: string) {
  if (!fs.existsSync(at(folder))) return {};
  const names = fs.readdirSync(at(folder), { recursive: true }) as string[];
  const files = names.filter((name) => fs.lstatSync(at(`${folder}/${name}`)).isFile());
  return Object.fromEntries(files.map((n) => [n, fs.readFileSync(at(`${folder}/${n}`), 'utf8')]));
}

const replaced = () => Object.values(contents('.helix/replaced')).sort();

async function treeOf(files: Record<string, string>) {
  const entries = Object.entries(files).map(async ([name, text]) => {
    const hash = await store.putBytes(Buffer.from(text));
    return { kind: 'file' as const, path: name, hash, size: text.length, executable: false };
  });
  return store.putTree(await Promise.all(entries));
}

/** Publishes the `number`th job of the project, in which each phase has completed with an output. */
async function publish(
  number: number,
  outputs: Record<string, any>,
  runs: object[] = [],
  plan = {},
) {
  const phases = Object.entries(outputs).map(async ([id, files]) => ({
    definition: { id, project: '', folder: `phases/${id}`, dependsOn: [], bench: runs[0] ?? null },
    record: {
      id,
      parent: null,
      attempts: 1,
      gates: [],
      startedAt: 1,
      completedAt: 2,
      spend: NO_SPEND,
      stage: { name: 'completed', result: { tree: await treeOf(files) } },
    },
  }));
  const job = {
    id: `job${number}`,
    project: 'p: "x"',
    createdAt: number,
    startedAt: 1,
    spend: NO_SPEND,
  };
  return updateFolder(
    root,
    { job, plan, phases: await Promise.all(phases), runs } as any,
    'completed',
    store,
  );
}

async function edits() {
  const found = Object.entries(await editedOutputs(root, store, DEFAULT_LIMITS));
  const named = found.map(async ([id, { tree }]) => [
    id,
    (await store.getTree(tree)).map((e) => e.path),
  ]);
  return Object.fromEntries(await Promise.all(named));
}

test("HELIX's stale files go, and the user's are kept or moved aside", async () => {
  write('phases/a/output/report', 'my report');
  write('phases/a/output/notes', 'my notes');
  write('status.yaml', 'my status');
  await publish(1, { a: { report: '1', 'old/deep/file': '1', edited: '1', dropped: '1' } });
  write('phases/a/output/edited', 'my edit');
  write('phases/a/output/dropped', 'my other edit');
  await publish(2, { a: { report: '2', edited: '2' } });

  expect(contents('phases/a/output')).toEqual({ report: '2', edited: '2', notes: 'my notes' });
  expect(fs.existsSync(at('phases/a/output/old'))).toBe(false);
  expect(replaced()).toEqual(['my edit', 'my other edit', 'my report', 'my status']);
});

test('a file may become a folder and a folder a file', async () => {
  await publish(1, { a: { x: '1', 'y/z': '1' } });
  write('phases/a/output/y/mine', 'mine');
  await publish(2, { a: { 'x/z': '2', y: '2' } });
  expect(contents('phases/a/output')).toEqual({ 'x/z': '2', y: '2' });
  expect(replaced()).toEqual(['mine']);
});

test('nothing is written through a link, and other phases are still published', async () => {
  const outside = temp();
  fs.mkdirSync(at('phases/a/output'), { recursive: true });
  fs.symlinkSync(outside, at('phases/a/output/sub'));
  fs.symlinkSync(path.join(outside, 'file'), at('phases/a/output/file'));
  fs.symlinkSync(path.join(outside, 'status'), at('status.yaml'));
  fs.symlinkSync(outside, at('phases/b'));

  const faults = await publish(1, { b: { x: '1' }, a: { 'sub/x': '1', file: '1' } });
  const message = expect.stringMatching(/phases\/b is a link/);
  expect(faults).toEqual([{ code: 'outputs_not_written', message }]);
  expect(fs.readFileSync(at('status.yaml'), 'utf8')).toContain('\nstatus: in_progress');
  expect(fs.readdirSync(outside)).toEqual([]);
  expect(contents('phases/a/output')).toEqual({ 'sub/x': '1', file: '1' });
});

test('an older job leaves a newer one alone', async () => {
  await publish(2, { a: { x: 'new' } });
  await publish(1, { a: { x: 'old' } });
  expect(contents('phases/a/output')).toEqual({ x: 'new' });
  expect(fs.readFileSync(at('status.yaml'), 'utf8')).toContain('job2');
});

test('an unchanged file is not written again, and a deleted one comes back with a new job', async () => {
  await publish(1, { a: { same: '1', deleted: '1' } });
  const { ino } = fs.statSync(at('phases/a/output/same'));
  fs.rmSync(at('phases/a/output/deleted'));
  await publish(1, { a: { same: '1', deleted: '1' } });
  expect(contents('phases/a/output')).toEqual({ same: '1' });
  await publish(2, { a: { same: '1', deleted: '1' } });
  expect(contents('phases/a/output')).toEqual({ same: '1', deleted: '1' });
  expect(fs.statSync(at('phases/a/output/same')).ino).toBe(ino);
});

test('a damaged manifest loses nothing, and a newer one is left untouched', async () => {
  await publish(1, { a: { x: '1' } });
  write('.helix/manifest.json', '{"format":1,"outp');
  await publish(2, { a: { x: '2' } });
  expect(replaced()).toContain('1');

  write('.helix/manifest.json', '{"format":2}');
  await expect(publish(3, { a: { x: '3' } })).rejects.toThrow(/newer HELIX/);
  expect(contents('phases/a/output')).toEqual({ x: '2' });
});

test('status.yaml keeps odd ids as text, for readers of YAML 1.1 too', async () => {
  const ids = ['no', '01', '1.10', 'a: #b', 'größe\u2028', '~'];
  await publish(1, { ...Object.fromEntries(ids.map((id) => [id, {}])), '.merge': { x: '1' } });
  const status = parse(fs.readFileSync(at('status.yaml'), 'utf8'), { version: '1.1' });
  expect(status).toMatchObject({ project: 'p: "x"', status: 'complete' });
  expect(Object.keys(status.phases)).toEqual(ids);
  expect(fs.existsSync(at('phases'))).toBe(false);
});

test('status.yaml goes on showing the phases that a job left out', async () => {
  const odd = ['no', '01', 'a: "#b"', 'größe\u2028'];
  const outline = ['a', ...odd, 'new', 'z'];
  const phases = () =>
    parse(fs.readFileSync(at('status.yaml'), 'utf8'), { mapAsMap: true }).get('phases');
  await publish(1, Object.fromEntries(['a', ...odd, 'removed'].map((id) => [id, {}])));
  const first = phases();
  await publish(2, { a: {} }, [], { outline });
  await publish(3, { z: {} }, [], { outline });

  expect([...phases().keys()]).toEqual(outline);
  for (const id of odd) expect(phases().get(id)).toEqual(first.get(id).set('job_id', 'job1'));
  expect(phases().get('a').get('job_id')).toBe('job2');
  expect(phases().get('new')).toEqual(new Map([['status', 'pending']]));
  expect(phases().get('z').get('status')).toBe('completed');
});

test("a bench's failed attempt is kept until a later job runs the phase", async () => {
  const run = async (attempt: number, kind: string) => ({
    phase: 'hil',
    attempt,
    end: { kind, result: { tree: await treeOf({ 'serial.log': kind }) } },
  });
  await publish(1, { hil: { 'serial.log': 'done' } }, [
    await run(1, 'rejected'),
    await run(2, 'done'),
  ]);
  expect(contents('phases/hil/failed')).toEqual({ 'attempt-1/serial.log': 'rejected' });
  await publish(2, { hil: { 'serial.log': 'done' } }, [await run(1, 'done')]);
  expect(fs.readdirSync(at('phases/hil/failed'))).toEqual([]);
});

test('changed, added and removed files are edits; a cleaned or cluttered output is not', async () => {
  write('phases/cluttered/output/there-before', 'mine');
  const ids = ['changed', 'added', 'removed', 'cleaned', 'cluttered', 'untouched'];
  await publish(1, Object.fromEntries(ids.map((id) => [id, { x: '1', y: '1' }])));
  write('phases/changed/output/x', '2');
  write('phases/added/output/z', '1');
  fs.rmSync(at('phases/removed/output/y'));
  fs.rmSync(at('phases/cleaned/output'), { recursive: true });
  write('phases/cluttered/output/node_modules/dep/index.js', '');
  write('phases/cluttered/output/.DS_Store', '');

  expect(await edits()).toEqual({ changed: ['x', 'y'], added: ['x', 'y', 'z'], removed: ['x'] });
});
