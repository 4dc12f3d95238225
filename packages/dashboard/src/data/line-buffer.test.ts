import { LineBuffer, plain } from './line-buffer.ts';

test('chunks that end inside a line or a character give the same lines', () => {
  const bytes = new TextEncoder().encode('größe\n\nhalf a li');
  const buffer = new LineBuffer();
  for (const byte of bytes) buffer.add(Uint8Array.of(byte));
  expect(buffer.lines()).toEqual(['größe', '', 'half a li']);
  expect(buffer.bytes).toBe(bytes.length);
});

test.each([
  ['\x1b[1;31mred\x1b[0m', 'red'],
  ['\x1b]0;a title\x07text', 'text'],
  ['10%\r50%\r100%', '100%'],
  ['from Windows\r', 'from Windows'],
])('%j reads as %j', (line, shown) => expect(plain(line)).toBe(shown));
