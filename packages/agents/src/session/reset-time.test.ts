import { mustFinish } from '../../../../tests/support/must-finish.ts';
import { damaged, forSeeds, randomText } from '../../../../tests/support/random.ts';
import { outcomeOfFailure, resetTimeIn, retryAfter } from './api-failure.ts';

const MINUTE = 60_000;
const NOW = new Date(2026, 5, 10, 17, 0).getTime();

test('a wait is read in any units, and a damaged one gives a time or nothing', () =>
  forSeeds(300, (random) => {
    const [hours, minutes, seconds] = [24, 60, 60].map(random.below);
    const parts = [
      hours + random.pick(['h', ' hours']),
      minutes + random.pick(['m', ' min']),
      seconds + random.pick(['s', ' seconds']),
    ];
    const message = `Slow down. Try again in ${parts.join(random.pick(['', ' ', ', ']))}.`;
    expect(resetTimeIn(message, 5)).toBe(5 + 1000 * (hours * 3600 + minutes * 60 + seconds));
    expect(resetTimeIn(damaged(random, message), 5)).not.toBeNaN();
  }));

test('a time of day, with or without its date, is read as the end of that minute', () =>
  forSeeds(300, (random) => {
    const hasDate = random.chance(0.5);
    const reset = new Date(NOW + random.below((hasDate ? 400 * 24 : 23) * 60) * MINUTE);
    const month = random.pick(['short', 'long'] as const);
    const date = reset.toLocaleDateString('en-US', { month, day: 'numeric', year: 'numeric' });
    const clock = reset.toLocaleTimeString('en-US', { hour: 'numeric', minute: '2-digit' });
    // Some versions of Intl put a narrow space before "PM".
    const time = clock.replace(/\s/, random.pick([' ', '', '\u202f']));
    const message = `${random.pick(['Try again at', 'resets'])} ${hasDate ? `${date} ` : ''}${time}.`;
    // The hour that a change of clocks repeats has two readings.
    expect(new Date(resetTimeIn(message, NOW) - MINUTE).toLocaleString()).toBe(
      reset.toLocaleString(),
    );
    expect(resetTimeIn(damaged(random, message), NOW)).not.toBeNaN();
  }));

test('Retry-After is read in seconds and as a date', () =>
  forSeeds(100, (random) => {
    const seconds = random.below(1e6);
    const time = NOW + seconds * 1000;
    expect(retryAfter(String(seconds), NOW)).toBe(time);
    expect(retryAfter(new Date(time).toUTCString(), NOW)).toBe(time);
    expect(retryAfter(randomText(random), NOW)).not.toBeNaN();
  }));

test('long runs in the text of an error hang nothing', () =>
  forSeeds(30, (random) => {
    const run = random.pick(['1', '1s', '1 s ', ' ', 'model ', 'retry in ', 'invalid ']);
    const message = `Quota exceeded. Try again in ${run.repeat(20_000)}!`;
    expect(mustFinish(() => outcomeOfFailure({ status: null, message }, '')).kind).toBe(
      'throttled',
    );
  }));
