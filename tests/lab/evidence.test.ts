import fs from 'node:fs';
import { commandAgent, helixForFile, phaseOf, readLines, readOutput } from '../support/index.ts';
import { isAlive, readText, tempFolder, tempProject, waitFor } from '../support/index.ts';
import { benchStatuses, buildFirmware, inventory, plugInBoards } from './benches.ts';
import { startPrivateSshd } from './benches.ts';

const [sshd, lab, elf] = await Promise.all([startPrivateSshd(), plugInBoards(2), buildFirmware()]);
const [near, far] = lab.boards.map((board) => board.describe());
const marks = tempFolder();
const teardown = `echo down >> ${marks}/$HELIX_BENCH`;
const helix = await helixForFile({
  ...sshd.env,
  HELIX_LAB: inventory([
    { ...near, name: 'near', teardown },
    { ...far, name: 'far', teardown, ssh: sshd.alias },
  ]),
});
afterAll(() => Promise.all([sshd.stop(), lab.stop()]));

const FLASH = 'helix lab flash "$HELIX_PROJECT_DIR/fw.elf"';
const junit = (inner) => `<testsuite><testcase name="blinks">${inner}</testcase></testsuite>`;

async function attempt(phase, { code = 0, agent = 'true' } = {}) {
  const phases = [{ id: 'hil', type: 'hardware-test', max_retries: 0, ...phase }];
  const project = tempProject(phases, { 'fw.elf': elf, ...commandAgent(agent) });
  return { project, ...phaseOf(await helix.run(project, { code }), 'hil') };
}

test.each(['near', 'far'])(
  'a command uses helix lab and leaves a JUnit file, on %s',
  async (bench) => {
    const run = `${FLASH} && helix lab serial --expect READY && echo '${junit('')}' > output/r.xml`;
    const { gates, project } = await attempt({ bench, run });
    expect(gates[0].message).toBe(`2 checks passed on the bench ${bench}.`);
    expect(readOutput(project, 'hil', 'r.xml')).toContain('blinks');
    expect(readLines(marks, bench)).toEqual(['down']);
  },
);

test.each([
  ['checks nothing', { run: FLASH }, /Nothing was checked/],
  [
    'hides a failed test',
    { run: `echo '${junit('<failure message="dark"/>')}' > output/r.xml` },
    /blinks: dark/,
  ],
  ['outlasts its time', { run: 'sleep 600', timeout: '300ms' }, /timed out after 0.3 s/],
  ['fails with no gate', { steps: [{ run: 'exit 3' }], gates: [] }, /exited with 3/],
  ['asks for a missing tool', { run: 'true', tools: ['modbus'] }, /near lacks modbus/],
])('a phase that %s fails', async (_, phase, reason) => {
  expect((await attempt({ bench: 'near', ...phase }, { code: 1 })).error).toMatch(reason);
});

test("an agent's own report and experiments are no evidence", async () => {
  const agent = `${FLASH} && helix lab serial --expect READY
    echo '${junit('')}' > output/r.xml; echo true > output/demo.sh`;
  const { error } = await attempt({ bench: 'near', prompt: 'Test it.' }, { agent, code: 1 });
  expect(error).toMatch(/HELIX checked no answer of the board/);
});

test("nor is a report that an agent's script writes, once it has flashed the board", async () => {
  const files = { 'demo.sh': `${FLASH}; echo '${junit('')}' > output/r.xml` };
  const agent = `cp ${tempFolder(files)}/demo.sh output`;
  const { error } = await attempt({ bench: 'near', prompt: 'Test it.' }, { agent, code: 1 });
  expect(error).toMatch(/HELIX checked no answer of the board/);
});

test('what an agent left running on the bench is ended before its evidence is taken', async () => {
  const agent = `helix lab run 'echo $$ > ${marks}/left; exec sleep 600' &
    until [ -s ${marks}/left ]; do sleep 0.05; done`;
  const demo = `! kill -0 $(cat ${marks}/left)`;
  const phase = { bench: 'near', prompt: 'Test it.', demo, gates: ['poc_working'] };
  expect((await attempt(phase, { agent })).status).toBe('completed');
});

test("under sandbox an agent's script reaches the board, and no file outside", async () => {
  const script = `set -e
    ln -s ${marks}/escaped "$(dirname "$(command -v helix)")/../image.elf"
    test -c "$HELIX_SERIAL_DEVICE"
    ${FLASH}
    head -n 1 "$HELIX_SERIAL_PORT" | grep READY
    helix lab serial --send PING --expect PONG`;
  const agent = 'helix lab wait 1ms && cp "$HELIX_PROJECT_DIR/demo.sh" output';
  const files = { 'fw.elf': elf, 'demo.sh': script, ...commandAgent(agent, { sandbox: true }) };
  const phase = {
    id: 'hil',
    type: 'hardware-test',
    bench: 'near',
    prompt: 'Test.',
    max_retries: 0,
  };

  const job = await helix.run(tempProject([phase], files));

  expect(phaseOf(job, 'hil').gates[0].message).toBe('1 check passed on the bench near.');
  expect(fs.existsSync(`${marks}/escaped`)).toBe(false);
});

test('--resume reuses a result from a bench that HELIX did not flash only to continue an unfinished job', async () => {
  const project = tempProject([
    { id: 'hil', bench: 'near', run: `echo ran >> ${marks}/runs` },
    { id: 'next', run: `test -e ${marks}/mended` },
  ]);
  const flags = ['--resume'];
  await helix.run(project, { code: 1 });
  fs.writeFileSync(`${marks}/mended`, '');

  expect(phaseOf(await helix.run(project, { flags }), 'hil').reused).toBe(true);
  expect(phaseOf(await helix.run(project, { flags }), 'hil').reused).toBe(false);
  expect(readLines(marks, 'runs')).toHaveLength(2);
});

test('an agent drives a bench over SSH, and HELIX runs the steps that it wrote', async () => {
  const agent = `set -e
    grep -q 'The bench .far. is yours'
    ${FLASH}
    helix lab serial --send 'CRC 123' --match 'CRC=.*' > output/heard
    helix lab serial --expect never --timeout 50ms || echo $? > output/code
    helix lab run 'cat output/code; echo "$SSH_CONNECTION"' > output/remote
    echo "$HELIX_LAB_SOCKET" > output/socket
    cp "$HELIX_PROJECT_DIR/fw.elf" output
    echo '[{flash: output/fw.elf}, {serial: {send: PING, expect: PONG}}]' > output/steps.yaml
    helix lab try > output/rehearsal`;
  const { gates, project } = await attempt({ bench: 'far', prompt: 'Test it.' }, { agent });

  expect(gates[0].message).toBe('1 check passed on the bench far.');
  expect(readOutput(project, 'hil', 'heard')).toContain('CRC=7A75');
  expect(readOutput(project, 'hil', 'remote')).toMatch(/^1\n127\.0\.0\.1 /);
  expect(readOutput(project, 'hil', 'rehearsal')).toContain('ok: serial PING');
  const env = { HELIX_LAB_SOCKET: readOutput(project, 'hil', 'socket').trim() };
  expect(await helix.cli(['lab', 'reset'], { env })).toMatchObject({
    code: 4,
    stderr: 'The lease on the bench has ended.\n',
  });
});

test("cancelling an agent's job ends its command on the bench, and tears the bench down", async () => {
  const agent = `helix lab run 'echo $$ > ${marks}/pid; exec sleep 600'`;
  const project = tempProject([{ id: 'a', bench: 'far', prompt: 'Wait.' }], commandAgent(agent));
  const before = readLines(marks, 'far').length;
  const id = await helix.submit(project);
  const pid = await waitFor('the command', () => readLines(marks, 'pid')[0]);

  await helix.json(['stop', id]);

  await waitFor('a free bench', async () => (await benchStatuses(helix)).far === 'free');
  expect(isAlive(pid)).toBe(false);
  expect(readLines(marks, 'far')).toHaveLength(before + 1);
});

test('a failed pre-check moves a phase on without a retry, and is named when no bench is left', async () => {
  const steps = [{ run: { command: 'echo "$HELIX_BENCH"', expect: 'far' } }];
  const moved = await attempt({
    steps,
    pre_check: [{ command: 'echo $HELIX_BENCH', expect: 'FAR' }],
  });
  expect(moved).toMatchObject({ status: 'completed', attempts: 1 });

  const pre_check = [{ command: 'echo No available debug probes are connected', expect: 'probe' }];
  const { error } = await attempt({ steps, pre_check }, { code: 4 });
  expect(error).toMatch(/No working bench is left.*pre_check "echo No.*found no debug probe/s);
});

test('each runs on every bench, and a host that is not listed is a bench itself', async () => {
  const run = 'echo "$SSH_CONNECTION" > "output/$HELIX_BENCH"';
  const project = tempProject([
    { id: 'all', bench: { each: ['qemu'] }, run },
    { id: 'other', ssh: 'unlisted', run },
  ]);
  const { code, stdout } = await helix.cli(['run', project]);
  expect(code).toBe(0);
  expect(stdout.match(/phases\/\S+output/g)).toEqual(['phases/all/output', 'phases/other/output']);
  expect(readOutput(project, 'all', 'near/near')).toBe('\n');
  expect(readOutput(project, 'all', 'far/far')).toContain('127.0.0.1');
  expect(readOutput(project, 'other', 'ssh:unlisted')).toContain('127.0.0.1');
});

test('a reserved bench keeps a phase waiting until it is released', async () => {
  await helix.json(['lab', 'reserve', 'near', '--for', '30m', '--by', 'tester']);
  const id = await helix.submit(tempProject([{ id: 'a', bench: 'near', run: 'true' }]));
  await waitFor('the queue', async () => (await helix.api('/helix/lab')).queue.length === 1);
  expect((await helix.cli(['lab', 'list'])).stdout).toMatch(
    /near +reserved .*by tester[^]*WAITING/,
  );

  await helix.json(['lab', 'release', '--by', 'tester']);

  await helix.waitForJob(id, 'completed');
});

test('a feasibility phase without a bench passes only when HELIX has run its demo', async () => {
  const agent = `echo "It works." > output/report.md
    [ "$HELIX_ATTEMPT" = 1 ] || { cp RETRY_CONTEXT.md output/why$HELIX_ATTEMPT
      echo "test $HELIX_ATTEMPT = 3" > output/demo.sh; }`;
  const project = tempProject(
    [
      { id: 'written', type: 'feasibility', prompt: 'Try it.' },
      { id: 'given', type: 'feasibility', run: 'touch output/x', demo: 'test -e output/y' },
    ],
    commandAgent(agent),
  );

  const job = await helix.run(project, { code: 1 });

  expect(phaseOf(job, 'written')).toMatchObject({ status: 'completed', attempts: 3 });
  expect(readOutput(project, 'written', 'why2')).toContain('HELIX ran nothing');
  expect(readText(project, 'phases/written/output/why3')).toContain('exited with 1');
  expect(phaseOf(job, 'given').gates).toMatchObject([{ gate: 'poc_working', passed: false }]);
});

test('demo.sh is run by the interpreter that it names, also without a run bit', async () => {
  const agent = `printf '#!/usr/bin/env bash\\nset -o pipefail\\n[[ a == a ]]\\n' > output/demo.sh`;
  const phase = { id: 'poc', type: 'feasibility', prompt: 'Try it.', max_retries: 0 };
  const job = await helix.run(tempProject([phase], commandAgent(agent)));
  expect(phaseOf(job, 'poc').gates).toMatchObject([{ gate: 'poc_working', passed: true }]);
});

test('scan drafts a bench for a host, and attach says what a host lacks', async () => {
  const { benches } = await helix.json(['lab', 'scan', sshd.alias]);
  expect(benches[0]).toMatchObject({ ssh: { host: sshd.alias } });

  const { code, stderr } = await helix.cli(['lab', 'attach', sshd.alias, '--node', '/no/node']);
  expect([code, stderr]).toEqual([4, expect.stringContaining('has no Node as "/no/node"')]);

  // Root may write to any file but the kernel's constants.
  const closed = process.getuid() === 0 ? '/proc/sys/kernel/ostype' : `${marks}/closed`;
  fs.writeFileSync(`${marks}/closed`, '', { mode: 0 });
  const file = inventory([{ name: 'pi', serial: { console: closed, modem: `${marks}/absent` } }]);
  const refusal = await helix.cli(['lab', 'attach', sshd.alias, '--inventory', file]);
  expect(refusal.code).toBe(4);
  expect(refusal.stderr).toContain(`${marks}/absent is not plugged in`);
  expect(refusal.stderr).toContain(`may not open ${closed}. Add it to the device's group`);
});
