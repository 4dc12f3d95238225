/** As long as the subject of a commit may be. */
const MAX_CHARACTERS = 72;
const PREAMBLE = /^(?:---\n[^]*?\n---\n)?(?:\s*<!--[^]*?-->)*/;
const HEADING = /^#{1,6}(?: |$)(.*?)(?: #+)?$/;

/** The first line of a request that says something. */
export function titleOf(request: string | null): string | undefined {
  for (const raw of (request ?? '').replace(PREAMBLE, '').split('\n')) {
    const line = raw.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    const title = HEADING.exec(line)?.[1] ?? line;
    if (title !== '') return shorten(title);
  }
  return undefined;
}

function shorten(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const last = MAX_CHARACTERS - 1;
  const space = text.lastIndexOf(' ', last);
  const graphemes = new Intl.Segmenter().segment(text.slice(0, 2 * MAX_CHARACTERS));
  const end = space > last / 2 ? space : graphemes.containing(last)?.index;
  return `${text.slice(0, end)}…`;
}
