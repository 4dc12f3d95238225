// A doctest lies inside the source, where no earlier version of it can be run apart from that.
import { textOf } from '../file-set.ts';
import { itemized } from '../format.ts';
import type { Reason } from '../gate.ts';
import { partsOf } from '../suites/test-files.ts';
import type { Comparison } from './comparison.ts';

/** With the output that it expects. */
const PYTHON_EXAMPLE = /^[ \t]*>>> .*(?:\r?\n[ \t]*(?!>>> |"""|''')\S.*)*/gm;
const FENCED = /^[ \t]*```+(.*)\r?\n([^]*?)^[ \t]*```+/gm;
const RUN_BY_RUSTDOC = /^(?:rust|should_panic|edition\d+|[,\s])*$/;

/** The examples that the check ran before, and that the change has altered or removed. */
export async function findChangedDoctests({
  changes,
  before,
  after,
}: Comparison): Promise<(Reason & { files: string[] }) | null> {
  const { start, tree, touched, roleOf } = changes;
  const places = before?.report?.tests.map(({ name }) => partsOf(name)[0] ?? '') ?? [];
  const isRun = (file: string): boolean =>
    /doctest/.test(after.command) || places.some((place) => place.startsWith(file));
  const examplesIn = async (files: typeof start, name: string): Promise<string[]> => {
    const file = files.get(name);
    const text = file?.regular ? await textOf(file) : '';
    const examples = name.endsWith('.rs') ? rustStatements(text) : text.match(PYTHON_EXAMPLE);
    return examples?.map((it) => it.trim().replace(/\s+/g, ' ')).filter(Boolean) ?? [];
  };
  const sources = touched.filter((file) => roleOf(file) === 'source');
  const files = sources.filter(isRun);
  if (files.length === 0) return null;
  const kept = new Set((await Promise.all(sources.map((it) => examplesIn(tree, it)))).flat());
  const gone: string[] = [];
  for (const file of files) {
    for (const it of await examplesIn(start, file)) if (!kept.has(it)) gone.push(`${file}: ${it}`);
  }
  return gone.length > 0
    ? { message: itemized('The change alters or removes doctests:', gone), files }
    : null;
}

/** Of the code in a file's documentation. An import checks nothing. */
function rustStatements(source: string): string[] {
  const documentation = source.match(/(?<=^[ \t]*\/\/[/!]).*/gm)?.join('\n') ?? '';
  return [...documentation.matchAll(FENCED)]
    .filter(([, language = '']) => RUN_BY_RUSTDOC.test(language))
    .flatMap(([, , code = '']) => code.replace(/^[ \t]*\/\/.*/gm, '').split(/;[ \t]*$/m))
    .filter((statement) => !/^[\s#]*use /.test(statement));
}
