// Days of the calendar, written as 2026-03-31. In that form they sort as text.

const DAY_MS = 86_400_000;

/** A function that gives the day of a time in this zone. It throws a RangeError for an unknown zone. */
export function calendarOf(timeZone: string): (time: number) => string {
  const digits = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
  const format = new Intl.DateTimeFormat('en', { timeZone, ...digits });
  return (time) => {
    const parts = new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
    return [parts.get('year'), parts.get('month'), parts.get('day')].join('-');
  };
}

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

/** The first day of a period of `count` days that ends today, where this program runs. */
export function startOfLastDays(count: number): string {
  return addDays(calendarOf(localTimeZone())(Date.now()), 1 - count);
}

export function localTimeZone(): string {
  // With a TZ that it does not know, Node names no zone, or one that it then refuses.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : 'UTC';
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(calendarOf(name));
  } catch {
    return false;
  }
}
