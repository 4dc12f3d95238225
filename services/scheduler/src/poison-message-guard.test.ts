import { pino } from 'pino';
import { PoisonMessageGuard } from './poison-message-guard.ts';

test('a report that makes the engine throw ends its task, and the others are taken', () => {
  const suspects = new PoisonMessageGuard(pino({ level: 'silent' }));
  const report = (id, kind) => ({ id, message: { kind: 'report', token: id, ending: { kind } } });
  const inbox = [report('1', 'done'), report('2', 'garbage'), report('3', 'done')];
  const taken = [];
  let reloads = 0;

  while (taken.length < inbox.length) {
    const batch = suspects.screen(inbox.slice(taken.length));
    const kinds = batch.map(({ message }) => message.ending.kind);
    try {
      suspects.watch(batch, () => {
        if (kinds.includes('garbage')) throw new TypeError('unusable');
      });
      taken.push(...kinds);
    } catch {
      expect(++reloads).toBeLessThan(3);
    }
  }
  expect(taken).toEqual(['done', 'misconfigured', 'done']);
});
