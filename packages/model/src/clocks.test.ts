import { failureClocks } from './clocks.ts';

describe.each([0.1, 0.25, 1, 10])('at a scale of %d', (scale) => {
  const clocks = failureClocks(scale);

  test('a worker stops its tasks before the scheduler gives them to another', () => {
    expect(clocks.workerCutOffMs + 2 * clocks.heartbeatMs).toBeLessThan(clocks.workerLostMs);
    expect(clocks.workerCutOffMs + clocks.wakeUpMs).toBeLessThan(clocks.workerLostMs);
    expect(clocks.unlinkedCutOffMs + clocks.heartbeatMs / 2).toBeLessThan(clocks.unlinkedLostMs);
    expect(clocks.workerLostMs).toBeLessThan(clocks.workerForgottenMs);
  });

  test('a few late beats cost neither a lease nor a task', () => {
    expect(3 * Math.max(clocks.listWorkersMs, clocks.leaseRenewalMs)).toBeLessThan(clocks.leaseMs);
    expect(3 * clocks.heartbeatMs).toBeLessThan(clocks.workerCutOffMs);
    expect(clocks.heartbeatMs).toBeLessThan(clocks.claimSlackMs);
    expect(2 * clocks.heartbeatMs).toBeLessThan(clocks.wakeUpMs);
  });

  test('a command outlasts a change of leader', () => {
    expect(clocks.leaseMs + clocks.standByMs).toBeLessThan(clocks.commandLifeMs);
  });

  test("a bench's session outlasts its worker's processes, and a caller outwaits the session", () => {
    const lastProcess = Math.max(clocks.benchCutOffMs, clocks.workerCutOffMs);
    expect(lastProcess).toBeLessThan(clocks.benchSessionMs);
    expect(clocks.benchSessionMs).toBeLessThan(clocks.benchConnectMs);
  });
});

test('every clock is scaled, to a whole number', () => {
  expect(failureClocks()).toMatchObject({ leaseMs: 4000, workerLostMs: 20_000 });
  const thirds = Object.values(failureClocks()).map((ms) => Math.ceil(ms * 0.333));
  expect(Object.values(failureClocks(0.333))).toEqual(thirds);
});
