import { DEFAULT_LIMITS } from '@helix/project';
import { decodeText } from '@helix/text';
import { damaged, forSeeds, randomText } from '../../../../tests/support/random.ts';
import { readAdr } from './adr.ts';

const read = (text, encoding: BufferEncoding = 'utf8') =>
  readAdr(decodeText(Buffer.from(text, encoding)), 'ADR-1.md', DEFAULT_LIMITS);

function randomAdr(random) {
  const title = randomText(random);
  const headings = random.times(5, () => random.pick(['context', 'decision', 'open points']));
  const hasCheckbox = random.chance(0.5);
  const sections = headings.map((heading) => {
    const written = random.pick([`## ${heading}`, `# 2. **${heading}:**`, `${heading}\n---`]);
    const body = random.pick(['Text.', '```\n## quoted\n- [ ] quoted\n---\n```', '    # code']);
    return `${written.toUpperCase()}\n\n${body}\n\n`;
  });
  const front = `${'\n'.repeat(random.below(3))}---\ntitle: ${JSON.stringify(title)}\n---\n`;
  const text = `${front}\n${sections.join('')}${hasCheckbox ? '- [x] Done\n' : ''}`;
  return { text, expected: { frontMatter: { title }, problems: [], headings, hasCheckbox } };
}

test('a record is read as it was written, however it was saved', () =>
  forSeeds(150, async (random) => {
    const { text, expected } = randomAdr(random);
    const saved = `\uFEFF${text.replaceAll('\n', random.pick(['\n', '\r\n']))}`;
    const adr = await read(saved, random.pick(['utf8', 'utf16le']));
    expect(adr).toMatchObject(expected);
    expect(text.split('\n')[adr.lineOf('title') - 1]).toMatch(/^title:/);
  }));

test('damaged front matter is read or reported, never both', () =>
  forSeeds(200, async (random) => {
    const { frontMatter, problems } = await read(damaged(random, randomAdr(random).text));
    expect(frontMatter !== null && problems.length > 0).toBe(false);
  }));
