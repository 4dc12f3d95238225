import { forSeeds, randomText } from '../../../../../tests/support/random.ts';
import { blocksOf, findSection, wholePrompt } from './prompt-outline.ts';

const DECOYS = [
  (title) => ['```md', `## ${title}`, '```'],
  (title) => ['~~~~', '~~~', `## ${title}`, '~~~~'],
  (title) => ['<!--', `## ${title}`, '-->'],
  (title) => [`    ## ${title}`],
  (title) => [`See ## ${title}`],
];

test('a section runs from its heading to the next of its rank, past headings in code and comments', () =>
  forSeeds(300, (random) => {
    const lines: string[] = [];
    const sections = random.times(6, (index) => ({
      title: `Part ${'abcdef'[index]}`,
      level: 1 + random.below(3),
      line: 0,
    }));
    for (const section of sections) {
      const { title, level } = section;
      const dressed = random.pick([title, `**${title}**`, `2. ${title}:`, title.toUpperCase()]);
      section.line = lines.push(`${'#'.repeat(level)} ${dressed}`);
      lines.push(...random.times(3, () => random.pick(DECOYS)(random.pick(sections).title)).flat());
      lines.push(`text ${randomText(random)}`);
    }

    const prompt = wholePrompt(lines.join('\n'));
    for (const { title, level, line } of sections) {
      const next = sections.find((other) => other.line > line && other.level <= level);
      const found = findSection(prompt, title);
      expect([found.line, found.lines.at(-1).number]).toEqual([
        line,
        next ? next.line - 1 : lines.length,
      ]);
    }
    expect(findSection(prompt, 'Part z')).toBeNull();
  }));

test('how paragraphs and items are wrapped does not change the blocks', () =>
  forSeeds(300, (random) => {
    const word = () => `w${randomText(random, 4).replace(/\s/g, '')}`;
    const blocks = random.times(5, () => ({
      bullet: random.pick(['', '- ', '1. ']),
      words: [word(), ...random.times(8, word)],
    }));
    const wrapped = blocks.map(({ bullet, words }) => {
      const text = words.reduce((line, next) => line + random.pick([' ', '\n', '\n  ']) + next);
      return (bullet === '' ? '\n' : bullet) + text;
    });
    expect(blocksOf(wholePrompt(wrapped.join('\n'))).map(({ text }) => text)).toEqual(
      blocks.map(({ bullet, words }) => bullet + words.join(' ')),
    );
  }));
