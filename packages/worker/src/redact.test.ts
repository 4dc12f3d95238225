import { redactAndTruncate } from './redact.ts';

const mask = (text) => text.replaceAll('tangerine', '***');
const gate = (passed, details = {}) => ({ gate: 'g', passed, message: 'key tangerine', details });
const checked = (gates) => ({
  kind: 'checked',
  verdict: { judged: 'hash', missing: [], gates, blame: 'own', logTail: '' },
});

test('what a gate wrote is masked and bounded', () => {
  const details = { failed: Array(10_000).fill('tangerine'), source: 'x'.repeat(1_000_000) };
  const stored = JSON.stringify(redactAndTruncate(checked([gate(false, details)]), mask));
  expect(stored).not.toMatch(/tangerine/);
  expect(stored).toMatch(/and 9800 more/);
  expect(stored.length).toBeLessThan(20_000);
});

test('the gate that failed is kept, however many came before it', () => {
  const { verdict } = redactAndTruncate(
    checked([...Array(500).fill(gate(true)), gate(false)]),
    mask,
  );
  expect(verdict.gates.at(-1).passed).toBe(false);
});

test('hashes stay exact, even if a secret happens to be part of one', () => {
  const ending = { kind: 'done', result: { tree: 'tangerine', notes: ['tangerine'] } };
  expect(redactAndTruncate(ending, mask).result).toEqual({ tree: 'tangerine', notes: ['***'] });
});
