import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { firmwareWith } from '../testing/firmware.ts';
import { useTrials } from '../testing/trial.ts';

const { result } = useTrials();
const elf = firmwareWith('const char rom[300] = {1}; char data[200] = {1}; char zeroed[1024];');
const judge = (limits, file = elf) =>
  result({ type: 'size', file: 'fw.elf', ...limits }, { output: { 'fw.elf': file } });

test("counts as binutils' size does, and a limit is the most that passes", async () => {
  const copy = `${os.tmpdir()}/size-${process.pid}.elf`;
  fs.writeFileSync(copy, elf);
  const [text, data, bss] = String(execFileSync('arm-none-eabi-size', [copy]))
    .match(/\d+/g)
    .map(Number);
  const [flash, ram] = [text + data, data + bss];

  expect(await judge({ flash, ram })).toMatchObject({
    passed: true,
    details: { sizes: { 'fw.elf': { flash, ram } } },
  });
  expect((await judge({ flash: flash - 1, ram: '2K' })).message).toBe(
    `fw.elf takes ${flash} bytes of flash, which is 1 more than the ${flash - 1} allowed.`,
  );
  expect((await judge({ ram: '1 KiB' })).passed).toBe(false);
});

test.each([
  ['text', Buffer.from('firmware')],
  ['half a file', elf.subarray(0, elf.length / 2)],
])('%s has no size that could pass', async (_, file) => {
  expect((await judge({ flash: '1M' }, file)).message).toMatch(/not a whole, linked/);
});
