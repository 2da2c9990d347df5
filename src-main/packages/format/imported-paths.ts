// Raw finds a tool's imports in its text and not with a parser. So an import in a comment counts, and
// one whose list of names runs over several lines does not.

/** How far from a path its statement is looked for, which bounds the work on a hostile file. */
const REACH = 1000;

function isStatement(before: string): boolean {
  const head = before.trimEnd();
  if (head === before) return false;
  if (head.endsWith('import') || head.endsWith('export')) return true;
  if (!/\sfrom$/.test(head)) return false;
  const lines = head.slice(0, -'from'.length).trimEnd().split(/[;\n]/);
  return /(import|export)\s/.test(lines.at(-1) ?? '');
}

function isCall(before: string, after: string): boolean {
  const head = before.trimEnd();
  if (!head.endsWith('(')) return false;
  const callee = head.slice(0, -1).trimEnd();
  if (/(import|require)$/.test(callee)) return /^\s*\)/.test(after);
  return /new\s+URL$/.test(callee) && /^\s*,\s*import\.meta\.url\s*\)/.test(after);
}

/** The relative paths in `import`, `export … from`, `require()` and `new URL(…, import.meta.url)`. */
export function* importedPaths(source: string): Generator<string> {
  for (const { 0: opened, index } of source.matchAll(/["']\.[^"']+(?=["'])/g)) {
    const end = index + opened.length + 1;
    const before = source.slice(Math.max(0, index - REACH), index);
    if (isStatement(before) || isCall(before, source.slice(end, end + REACH)))
      yield opened.slice(1);
  }
}
