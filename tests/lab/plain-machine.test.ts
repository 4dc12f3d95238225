import { helixForFile, phaseOf, tempFolder, tempProject } from '../support/index.ts';

// With no lab.yaml the machine is one bench, and a project's scripts use its devices themselves.
const helix = await helixForFile();
const PASS = `echo '<testsuite><testcase name="a"/></testsuite>' > output/r.xml`;

async function outcomeOf(keys, code) {
  const hil = { id: 'hil', type: 'hardware-test', tools: ['jtag', 'serial'], ...keys };
  const project = tempProject([{ id: 'build', run: 'echo $HELIX_ATTEMPT > output/fw' }, hil]);
  return phaseOf(await helix.run(project, { code }), 'hil');
}

async function expectBenchFault(keys, reason) {
  const { error, attempts } = await outcomeOf(keys, 4);
  expect(error).toMatch(/^No working bench is left/);
  expect(error).toMatch(reason);
  expect(attempts).toBe(0);
  // Two faults in a row would put the bench in quarantine.
  const pre_check = [{ command: 'echo Unique ID', expect: 'unique id' }];
  expect((await outcomeOf({ pre_check, run: PASS }, 0)).gates[0].passed).toBe(true);
}

test("a script that fails with the bench in order is the firmware's failure", async () => {
  const keys = { run: 'exit 1', rework: 'build', max_reworks: 1, escalation: [] };
  const { attempts, error } = await outcomeOf(keys, 1);
  expect([attempts, error]).toEqual([2, expect.stringMatching(/^The step .* exited with 1/)]);
});

test("a script whose own tool finds no probe is the bench's failure", () =>
  expectBenchFault({ run: 'echo No connected debug probes; exit 1' }, /reached no board/));

test("a script that fails with its port gone is the bench's failure", () => {
  const env = { HELIX_SERIAL_PORT: `${tempFolder()}/none` };
  return expectBenchFault({ env, run: 'cat "$HELIX_SERIAL_PORT"' }, /none is not there/);
});

test("a pre-check that hangs is the bench's failure", () =>
  expectBenchFault(
    { pre_check: [{ command: 'sleep 600' }], run: PASS, timeout: '300ms' },
    /pre_check "sleep 600" ran out of time/,
  ));
