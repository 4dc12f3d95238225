import { narrate } from './events.ts';

test.each([
  [0, 'the result was rejected: Red.'],
  [2, 'attempt 2 was rejected: Red.'],
])('the rejection of attempt %i reads "%s"', (attempt, words) => {
  expect(narrate({ name: 'attempt_rejected', data: { attempt, message: 'Red.' } })).toBe(words);
});
