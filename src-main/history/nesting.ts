/** Deeper values can be parsed, but overflow the stack of whatever copies or prints them. */
export const MAX_DEPTH = 500;

export function nestsTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => nestsTooDeep(inner, room - 1));
}
