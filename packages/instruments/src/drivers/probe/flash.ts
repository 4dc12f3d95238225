// The step `flash`, and whom it blames for an image that does not go in.
import { createHash } from 'node:crypto';
import { digest } from '@helix/model';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import type { StepHandler } from '../../bench/driver.ts';
import { done } from '../../bench/outcomes.ts';
import { BadImage, BenchFault, BrokenStep } from '../../host/errors.ts';
import { withProbe } from './backends.ts';
import { type Image, imageOf } from './image.ts';
import type { Probe } from './probe.ts';

const SYMBOLS = 'symbols.elf';

/** The image that this worker last flashed to each bench. */
const LAST_GOOD = new Map<string, Image>();

export const flash: StepHandler<'flash'> = async (devices, { file, address, timeout }) => {
  const { recorder } = devices;
  const bytes = await devices.scripts.read(file);
  if (bytes === null) throw new BrokenStep(`There is no file ${file} to flash.`);
  [recorder.hasBadImage, recorder.symbols, recorder.lockUp] = [true, null, null];
  const image = imageOf(file, bytes, address);
  const firmware = { file, sha256: createHash('sha256').update(bytes).digest('hex') };
  let verified = false;
  await withProbe(devices, async (probe) => {
    await keepSymbols(devices, file, image);
    // Boot loaders flash through the serial port.
    await devices.closeDevices((key) => key.startsWith('serial:'));
    if (recorder.hasOldImage) recorder.forgetOldImage();
    recorder.monitor.source = 'old image';
    try {
      verified = await withControl(devices, image, (it) =>
        load(devices, probe, it, timeout * 1000),
      );
    } finally {
      recorder.monitor.source = 'firmware';
    }
    recorder.hasBadImage = false;
    recorder.firmware.push({ ...firmware, verified });
    if (probe.reset) await devices.boot(probe.reset, 'reset');
  });
  const how = verified ? 'Flashed and verified' : 'Flashed, without verification,';
  return done(`${how} ${file} (SHA-256 ${firmware.sha256.slice(0, 12)}).`);
};

/** Resolves to whether it was verified. Without a reset, the flasher itself starts the firmware. */
async function load(
  devices: BenchDevices,
  probe: Probe,
  image: Image,
  ms: number,
): Promise<boolean> {
  let verified = false;
  const program = async (): Promise<void> => void ({ verified } = await probe.program(image, ms));
  await devices.tools.write(image.name, image.bytes);
  await (probe.reset ? program() : devices.boot(program, 'flasher'));
  await probe.verify?.(image, ms);
  return verified;
}

/** If the image fails before and after one that flashes, the bench is not why. */
async function withControl(
  { bench, recorder }: BenchDevices,
  image: Image,
  attempt: (image: Image) => Promise<boolean>,
): Promise<boolean> {
  const key = digest([bench.name, bench.ssh, bench.probe]);
  const verified = await attempt(image).catch(async (fault: unknown) => {
    const control = LAST_GOOD.get(key);
    if (!(fault instanceof BenchFault) || !control || control.bytes.equals(image.bytes))
      throw fault;
    await attempt(control).catch(() => Promise.reject(fault));
    if (recorder.hasOldImage) recorder.forgetOldImage();
    return attempt(image).catch((again: unknown) => {
      if (!(again instanceof BenchFault)) throw again;
      throw new BadImage(`This image does not flash, although another one does. ${again.message}`);
    });
  });
  LAST_GOOD.set(key, image);
  return verified;
}

/** A binary or a HEX file has none, but a build leaves its ELF file beside it. */
async function keepSymbols(devices: BenchDevices, file: string, image: Image): Promise<void> {
  const sibling = `${file.replace(/\.[^./]*$/, '')}.elf`;
  const elf = image.format === 'elf' ? image.bytes : await devices.scripts.read(sibling);
  if (elf === null) return;
  await devices.tools.write(SYMBOLS, elf);
  devices.recorder.symbols = SYMBOLS;
}
