import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { protocol } from 'electron';
import { lookup } from 'mrmime';
import { SECURITY_HEADERS } from '../security-headers.ts';

const SCHEME = 'app';
export const APP_URL = `${SCHEME}://hookbench/`;

/** Works once, and only before Electron is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** The built UI is `index.html` and one flat folder, so no other path is ever looked up. */
function fileFor(url: string): string | undefined {
  if (!url.startsWith(APP_URL)) return undefined;
  const { pathname } = new URL(url);
  if (pathname === '/') return 'index.html';
  return /^\/assets\/[\w-][\w.-]*$/.test(pathname) ? pathname : undefined;
}

export function serveRenderer(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = fileFor(url);
    const body = file && (await readFile(join(folder, file)).catch(() => undefined));
    if (!body) return new Response(null, { status: 404, headers: SECURITY_HEADERS });
    const type = lookup(file) ?? 'application/octet-stream';
    return new Response(body, { headers: { ...SECURITY_HEADERS, 'Content-Type': type } });
  });
}
