import { outcomeOfFailure, resetTimeIn, retryAfter } from './api-failure.ts';

test.each([
  [429, 'Slow down', 'throttled'],
  [402, 'Insufficient credits', 'throttled'],
  [null, "You've hit your usage limit.", 'throttled'],
  [null, 'exceeded retry limit, last status: 429 Too Many Requests', 'throttled'],
  [403, 'Forbidden', 'misconfigured'],
  [400, 'API key not valid. Please pass a valid API key.', 'misconfigured'],
  [400, 'The model `gpt-9` does not exist', 'misconfigured'],
  [529, 'Overloaded', 'interrupted'],
  [null, 'We’re currently experiencing high demand', 'interrupted'],
  [null, 'connect ECONNREFUSED 127.0.0.1:11434', 'interrupted'],
  [500, 'The quota service crashed', 'interrupted'],
  [400, 'Prompt is too long: 429000 tokens', 'failed'],
  [null, 'Reached the limit of turns', 'failed'],
])('status %s with "%s" is %s', (status, message, kind) => {
  expect(outcomeOfFailure({ status, message }, 'Sign in.').kind).toBe(kind);
});

describe('the end of a limit', () => {
  const now = new Date(2026, 2, 10, 17, 0).getTime();

  test.each([
    ['Your quota will reset after 2h5m10s.', now + 7_510_000],
    ['Please retry in 1.5s', now + 1500],
    ['Try again in 2 days 3 hours.', now + 51 * 3_600_000],
    ['try again in 20ms', now + 20],
    ['Try again at 6:10 PM.', new Date(2026, 2, 10, 18, 11).getTime()],
    ['session limit · resets 9am', new Date(2026, 2, 11, 9, 1).getTime()],
    ['try again at Mar 14th, 2026 12:30 AM.', new Date(2026, 2, 14, 0, 31).getTime()],
    ['Try again later.', null],
  ])('is read from "%s"', (message, time) => {
    expect(resetTimeIn(message, now)).toBe(time);
  });

  test('that passed a moment ago is not put off until tomorrow', () => {
    const today = (minute) => new Date(2026, 5, 1, 18, minute).getTime();
    expect(resetTimeIn('Try again at 6:10 PM.', today(13))).toBe(today(11));
  });

  test('is read from Retry-After', () => {
    expect(retryAfter('90', now)).toBe(now + 90_000);
    expect(retryAfter(new Date(now).toUTCString(), 0)).toBe(now);
    expect(retryAfter('soon', now)).toBeNull();
  });
});
