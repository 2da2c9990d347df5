const LOCALE = 'en';
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const precise = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });
// Dates follow the user's locale; words and figures follow the English text around them.
// The clock has 24 hours everywhere, so that times line up in columns.
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const full = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'medium',
  hourCycle: 'h23',
});

/** `1,204`, or with a noun `1 hook` and `1,204 hooks`. */
export function formatCount(count: number, noun?: string, plural = `${noun}s`): string {
  return noun ? `${whole.format(count)} ${count === 1 ? noun : plural}` : whole.format(count);
}

/** `0.4 ms`, `38 ms`, `1.25 s`, `2.5 min`, `1.2 h`. */
export function formatDuration(ms: number): string {
  if (ms < 10) return `${short.format(ms)} ms`;
  if (ms < 999.5) return `${whole.format(ms)} ms`;
  if (ms <= 60_000) return `${(ms < 10_000 ? precise : short).format(ms / 1000)} s`;
  if (ms < 3_600_000) return `${short.format(ms / 60_000)} min`;
  return `${short.format(ms / 3_600_000)} h`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${short.format(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

export const formatTime = (at: number): string => clock.format(at);
export const formatDate = (at: number): string => calendar.format(at);
export const formatDateTime = (at: number): string => full.format(at);

/** `just now`, `5 min ago`, `3 h ago`, `2 days ago`, then the date. */
export function formatAgo(at: number, now = Date.now()): string {
  const minutes = Math.floor((now - at) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 1440) return `${Math.floor(minutes / 60)} h ago`;
  const days = Math.floor(minutes / 1440);
  return days < 14 ? `${formatCount(days, 'day')} ago` : formatDate(at);
}
