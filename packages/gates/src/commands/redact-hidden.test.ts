import { forSeeds, randomText } from '../../../../tests/support/random.ts';
import { fileSet } from '../file-set.ts';
import { redactHidden } from './redact-hidden.ts';

/** As pytest, jest, diff and grep quote a line. */
const MARGINS = ['', '    ', '>   ', 'E   ', '  12 | ', '> 12 | ', '- ', '+', 'a.py:12:', 'a.py:'];

test('no line of a hidden file is passed on, however a tool quotes it, and all others are', () =>
  forSeeds(300, async (random) => {
    const source = random.times(6, (index) => `secret${index}${randomText(random, 30)}`);
    const bytes = Buffer.from(
      source.map((line) => `  ${line}${random.pick(['\n', '\r\n'])}`).join(''),
    );
    const hidden = fileSet([
      { path: 'a.py', regular: true, size: bytes.length, version: '', read: async () => bytes },
    ]);
    const own = source.map((_, index) => `test ${index} failed (expected ${random.below(99)})`);
    const output = source.flatMap((line, index) => [own[index], random.pick(MARGINS) + line]);

    const [passed] = await redactHidden([output.join('\n')], hidden);
    expect(passed).toBe(own.map((line) => `${line}\n[from a hidden file]`).join('\n'));
  }));
