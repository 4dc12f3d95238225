// Cuts git's patch into files, and reads their headers. The diff component's own parser gets only
// the hunks: it misreads quoted names, and takes a binary file's data for more headers.

export interface FilePatch {
  path: string;
  change: 'added' | 'removed' | 'renamed' | 'changed';
  /** What no line shows, such as a new mode. */
  notes: string[];
  /** From the first `@@`. Empty for a binary file. */
  hunks: string;
  isBinary: boolean;
  added: number;
  removed: number;
}

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  t: '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
};
const KINDS: Record<string, string> = { 100755: 'executable', 120000: 'link', 160000: 'submodule' };

export function filesOf(patch: string): FilePatch[] {
  // Not a pattern with `^`, which would also match after a carriage return inside a line.
  return `\n${patch}`.split('\ndiff --git ').slice(1).map(fileOf);
}

function fileOf(text: string): FilePatch {
  const start = text.indexOf('\n@@ ');
  const hunks = start < 0 ? '' : text.slice(start + 1);
  const [names = '', ...header] = (start < 0 ? text : text.slice(0, start)).split('\n', 12);
  const field = (name: string): string | undefined =>
    header.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
  const [from, to] = [field('rename from'), field('rename to')];
  const [made, gone] = [field('new file mode'), field('deleted file mode')];
  const mode = field('new mode');
  const count = (sign: string): number => hunks.split(`\n${sign}`).length - 1;
  return {
    // Unless the file was renamed, the line has its name twice, each time after a prefix like `a/`.
    path: to ? unquote(to) : unquote(names.slice(0, (names.length - 1) / 2)).slice(2),
    change: made ? 'added' : gone ? 'removed' : to ? 'renamed' : 'changed',
    notes: [
      from && `was ${unquote(from)}`,
      KINDS[made ?? ''],
      mode && (mode === '100755' ? 'now executable' : 'no longer executable'),
    ].filter((note) => typeof note === 'string'),
    hunks,
    isBinary: header.some((line) => /^(GIT binary patch$|Binary files )/.test(line)),
    added: count('+'),
    removed: count('-'),
  };
}

/** Git writes an unusual name as a C string, with each byte above 127 in octal. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\(.)/g, (escape, letter?: string) => {
    if (letter) return ESCAPES[letter] ?? letter;
    const octals = escape.slice(1).split('\\');
    return new TextDecoder().decode(Uint8Array.from(octals, (octal) => parseInt(octal, 8)));
  });
}
