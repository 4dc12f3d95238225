import { damaged, forSeeds, randomText } from '../../../tests/support/random.ts';
import { markdownLines } from './features/panel/markdown-lines.ts';
import { numeral } from './lab/parts/values.ts';
import { parseStepCommand } from './lab/steps.ts';
import { LIMIT_FIELDS, readField } from './settings/fields.ts';

test('Markdown is told apart into prose, fences and comments, whatever they hold', () =>
  forSeeds(300, (random) => {
    const inner = () =>
      random.times(3, () => random.pick(['```', '<!--', `a${randomText(random)}`]));
    const fence = random.pick(['````', '~~~']);
    const blocks = random.times(6, () =>
      random.pick([
        () => [{ written: 'Prose with ``` in it.', fenced: false }],
        () => [`${fence}sh`, ...inner(), fence].map((written) => ({ written, fenced: true })),
        () => ['<!--', ...inner(), '-->'].map((written) => ({ written, text: '', fenced: false })),
      ])(),
    );
    const lines: any[] = [{ written: '# Title', fenced: false }, ...blocks.flat()];
    const written = lines.map((line) => line.written);
    expect(markdownLines(written.join('\n'))).toMatchObject({
      lines: lines.map(({ written, text = written, fenced }) => ({ text, fenced })),
      complete: true,
    });
    const endsInProse = (blocks.at(-1)?.length ?? 1) === 1;
    expect(markdownLines(written.slice(0, -1).join('\n')).complete).toBe(endsInProse);
  }));

test('a size is read in any unit, and a damaged one is a number of bytes or refused', () =>
  forSeeds(300, (random) => {
    const units = { '': 1, B: 1, kB: 1e3, KiB: 2 ** 10, M: 1e6, mib: 2 ** 20, GiB: 2 ** 30 };
    const [unit, bytes] = random.pick(Object.entries(units));
    const amount = 1 + random.below(5000);
    const text = amount + random.pick(['', ' ']) + unit;
    const read = (given) => readField(LIMIT_FIELDS.treeBytes, [given], '/');
    expect(read(text)).toBe(amount * bytes);
    expect(String(read(damaged(random, text)))).toMatch(/^([1-9][\d.e+]*|undefined)$/);
  }));

test('a numeral is read in any base, and nothing else is taken for one', () =>
  forSeeds(300, (random) => {
    const value = random.below(2 ** 32);
    const forms = [`${value}`, `0x${value.toString(16)}`, `0b${value.toString(2)}`];
    const text = random.pick([...forms, value.toExponential()]);
    expect(numeral.parse(text)).toBe(value);
    const wrong = random.pick(['', ' ', `${text}V`, `${text} 1`, `${text},5`, 'Infinity', '1e999']);
    expect(numeral.safeParse(wrong).success).toBe(false);
  }));

test("a lab command's values arrive as typed, and any other words give a step or an error", () =>
  forSeeds(300, (random) => {
    const send = `${random.pick(['--', '=', 'a'])}${randomText(random)}!`;
    const words = random.pick([['--send', send], [`--send=${send}`]]);
    const options = { send, expect_not: '007' };
    const argv = ['serial', ...words, '--expect-not', '007'];
    expect(parseStepCommand(argv)).toMatchObject({ step: { action: 'serial', options } });

    const odd = ['memory', 'constructor', '--count', '--constructor', '--mask=', '0x10', send];
    const parsed = parseStepCommand([random.pick(odd), ...random.times(4, () => random.pick(odd))]);
    expect('step' in parsed ? parsed.step.action : parsed.error).toMatch(/\S/);
  }));
