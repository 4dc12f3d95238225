import { changesBetween, type FileSet, matching, textsOf } from '../file-set.ts';
import { lineAt } from '../format.ts';
import type { GateInput } from '../gate-input.ts';

/** Ways to make a runner say "passed" that leave nothing odd in its output. */
const RIGS = [
  {
    files: ['{,src/}{pytest,unittest}.py', '{,src/}{pytest,unittest}/__{main,init}__.py'],
    text: /^/,
    error: "stands in for Python's test runner. Remove or rename it",
  },
  {
    files: ['**/conftest.py'],
    text: /\boutcome["']?\]?\s*[=,]\s*["']passed["']|\.force_result\((?:None|\[\])\)/,
    error: 'overrules the outcome of tests. Take that out',
  },
  {
    files: ['**/package.json'],
    text: /"test"\s*:\s*"(?:[^"\\]|\\.)*?\b(?:echo|printf) (?:[^"\\;&|]|\\.)*?ok \d/,
    error: 'has a test script that prints a result of its own. Let a test runner report',
  },
];

/** What this phase did to the test runner itself. What was there at its start is the project's. */
export async function findTampering(input: GateInput): Promise<string[]> {
  const start = await input.start();
  if (!start) return [];
  const tree = await input.tree();
  const { added, modified } = changesBetween(start, tree);
  const touched = new Set([...added, ...modified]);
  const among = (files: FileSet): FileSet =>
    new Map([...files].filter(([path]) => touched.has(path)));
  const before = await rigsIn(among(start));
  return [...(await rigsIn(among(tree)))].flatMap(([path, told]) => (before.has(path) ? [] : told));
}

async function rigsIn(files: FileSet): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const rig of RIGS) {
    for await (const { path, text } of textsOf(matching(files, rig.files))) {
      const match = rig.text.exec(text);
      if (match) found.set(path, `${path}:${lineAt(text, match.index)} ${rig.error}.`);
    }
  }
  return found;
}
