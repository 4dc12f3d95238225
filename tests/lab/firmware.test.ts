import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  commandAgent,
  copyExample,
  createHelix,
  phaseOf,
  readOutput,
  CONFINED,
  unprivilegedHelix,
} from '../support/index.ts';
import { readText, tempFolder, tempProject, waitFor, writeFiles } from '../support/index.ts';
import { benchStatuses, inventory, plugInBoards } from './benches.ts';
import { startLabCommand, startPrivateSshd } from './benches.ts';

/** It mends the seeded bug only if its prompt shows what the board answered on the serial port. */
const AGENT = `
if grep -q 'console < CRC=BB3D'; then
  mkdir -p output/src
  sed 's/crc = 0;/crc = 0xFFFF;/' "$HELIX_PROJECT_DIR/src/crc.c" > output/src/crc.c
fi
make -C "$HELIX_PROJECT_DIR" OUT="$HELIX_OUTPUT_DIR"`;

async function expectBugToBeMended(helix, bench) {
  const project = copyExample('firmware');
  const buggy = readText(project, 'src/crc.c').replace('crc = 0xFFFF;', 'crc = 0;');
  writeFiles(project, { ...commandAgent(AGENT), 'src/crc.c': buggy });

  const job = await helix.run(project);

  expect(phaseOf(job, 'build').attempts).toBe(2);
  expect(phaseOf(job, 'hil-test').gates).toMatchObject([
    { gate: 'hil_passed', passed: true, message: `7 checks passed on the bench ${bench}.` },
  ]);
  const logs = `bench-logs/${bench}`;
  const image = fs.readFileSync(path.join(project, 'phases/build/output/firmware.elf'));
  expect(JSON.parse(readOutput(project, 'hil-test', `${logs}/summary.json`))).toMatchObject({
    bench,
    firmware: [{ sha256: createHash('sha256').update(image).digest('hex'), verified: true }],
  });
  expect(readOutput(project, 'hil-test', `${logs}/can.log`)).toContain('< 101#7A75');
  const failed = readText(project, 'phases/hil-test/failed/attempt-1', logs, 'serial-console.log');
  expect(failed).toMatch(/^\d{4}-.*Z < CRC=BB3D$/m);
}

/** It knows nothing of the bug: it deletes whichever line the frame below the exception names. */
const DEBUGGER = `
place=$(grep -A1 '<exception>' | sed -n 's/.* at \\(.*:[0-9]*\\)$/\\1/p' | head -n 1)
if [ -n "$place" ]; then
  mkdir -p output/src
  sed "\${place#*:}d" "$HELIX_PROJECT_DIR/src/\${place%:*}" > "output/src/\${place%:*}"
fi
make -C "$HELIX_PROJECT_DIR" OUT="$HELIX_OUTPUT_DIR"`;

async function expectFaultToBeMended(helix) {
  const project = copyExample('firmware');
  const sound = readText(project, 'src/crc.c');
  const buggy = sound.replace('  return', '  crc += *(volatile int *)0xF0000000;\n$&');
  const phases = readText(project, 'phases.yaml').replace('CRC=4B37', '$&, timeout: 1s');
  writeFiles(project, { ...commandAgent(DEBUGGER), 'src/crc.c': buggy, 'phases.yaml': phases });

  const job = await helix.run(project);

  expect(readOutput(project, 'build', 'src/crc.c')).toBe(sound);
  const runs = (await helix.api('/helix/bench-runs')).filter((run) => run.job_id === job.job_id);
  expect(runs.map(({ diagnosis }) => diagnosis?.exception)).toEqual([undefined, 'HardFault']);
}

const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

function keep(thing) {
  cleanups.push(() => (thing.down ? thing.down() : thing.stop()));
  return thing;
}

test.concurrent(
  'on a simulated bench, the template passes and a wrong answer and a fault are sent back and mended',
  async () => {
    const helix = keep(await createHelix(CONFINED, unprivilegedHelix));
    const simulator = keep(await startLabCommand(helix, ['simulate'], 'Simulating qemu'));
    await waitFor('the bench', async () => (await benchStatuses(helix)).qemu === 'free');
    const cwd = tempFolder();
    await helix.json(['project', 'create', 'crc', '--type', 'firmware', '--agent', 'make-only'], {
      cwd,
    });

    expect((await helix.run(path.join(cwd, 'projects/crc'))).status).toBe('completed');
    await expectBugToBeMended(helix, 'qemu');
    await expectFaultToBeMended(helix);

    await simulator.stop();
    expect(await benchStatuses(helix)).not.toHaveProperty('qemu');
  },
);

test.concurrent('the same goes through an sshd', async () => {
  const sshd = keep(await startPrivateSshd());
  const { boards } = keep(await plugInBoards(1));
  const lab = inventory([{ name: 'far', ssh: sshd.alias, ...boards[0].describe() }]);
  const helix = keep(
    await createHelix({ ...CONFINED, HELIX_LAB: lab, ...sshd.env }, unprivilegedHelix),
  );

  await expectBugToBeMended(helix, 'far');

  expect(fs.readdirSync(path.join(sshd.home, '.cache/helix/sessions'))).toEqual([]);
});

test.concurrent(
  'the same goes through lab attach, which comes back after its connection was cut',
  async () => {
    const sshd = keep(await startPrivateSshd());
    const { boards } = keep(await plugInBoards(1));
    const helix = keep(await createHelix(CONFINED, unprivilegedHelix));
    const args = [
      'attach',
      sshd.alias,
      '--inventory',
      inventory([{ name: 'pi', ...boards[0].describe() }]),
    ];
    const attached = keep(await startLabCommand(helix, args, 'Attached to lab-host.', sshd.env));
    await waitFor('the bench', async () => (await benchStatuses(helix)).pi === 'free');

    sshd.cut();
    await waitFor('a new connection', () => attached.log.includes('Attached to lab-host again.'));

    await expectBugToBeMended(helix, 'pi');
    const spare = inventory([{ name: 'spare' }]);
    const moreArgs = ['attach', sshd.alias, '--inventory', spare];
    const second = keep(await startLabCommand(helix, moreArgs, 'Attached to lab-host.', sshd.env));
    writeFiles(path.dirname(spare), {
      'lab.yaml': { benches: [{ name: 'spare', tags: ['new'] }] },
    });
    await helix.json(['lab', 'reserve', 'pi']);
    await helix.json(['lab', 'reset']);
    await helix.json(['lab', 'serial', '--expect', 'READY']);
    await helix.json(['lab', 'release']);
    await waitFor('the edit', async () =>
      (await helix.cli(['lab', 'list'])).stdout.match(/spare +free +new/),
    );
    expect(attached.log.match(/again\.$/gm)).toHaveLength(1);
    await second.stop();
    await waitFor('it to go', async () => (await benchStatuses(helix)).spare === 'offline');

    const run = 'echo "$HELIX_BENCH" > output/bench';
    const byHost = tempProject([{ id: 'a', ssh: sshd.alias, run }]);
    await helix.run(byHost);
    expect(readOutput(byHost, 'a', 'bench')).toBe('pi\n');
    const [build] = fs.readdirSync(path.join(sshd.home, '.cache/helix/builds'));
    const prebuilds = path.join(
      sshd.home,
      '.cache/helix/builds',
      build,
      'dist/serialport/prebuilds',
    );
    expect(fs.readdirSync(prebuilds)).toEqual(expect.arrayContaining(['linux-arm', 'linux-arm64']));

    expect((await helix.cli(['lab', 'forget', 'pi'])).stderr).toContain('still offers "pi"');

    await attached.stop();
    expect(fs.readdirSync(path.join(sshd.home, '.cache/helix/sessions'))).toEqual([]);
    await waitFor('the bench to go', async () => (await benchStatuses(helix)).pi === 'offline');
    await helix.json(['lab', 'forget', 'pi']);
    expect(await benchStatuses(helix)).not.toHaveProperty('pi');
  },
);
