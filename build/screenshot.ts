// Makes the README's screenshots from the real app and its sample: `npm run screenshot`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { systemChromium } from './chromium.ts';

async function probeTheSample(page: Page, url: string): Promise<void> {
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
  await page.goto(url);
  await press('Try the sample workspace');
  await press('Run sample events');
  await press('Dismiss');
  await page.goto(`${url}#/agents?agent=coder&tab=protection`);
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await press(/^Start \d+ runs/);
  await page.getByRole('button', { name: 'Probe again' }).waitFor({ timeout: 600_000 });
  await page.mouse.move(0, 0);
}

const home = mkdtempSync(join(tmpdir(), 'hookbench-'));
const host = spawn(process.execPath, ['out/main/cli.cjs', 'serve', '--no-open', '--json'], {
  env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, LOCALAPPDATA: home },
});
const [banner] = await once(host.stdout, 'data');
const browser = await chromium.launch({ executablePath: systemChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await probeTheSample(page, JSON.parse(String(banner)).url);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `docs/images/${colorScheme}.png`, animations: 'disabled' });
  }
} finally {
  await browser.close();
  host.kill();
  await once(host, 'exit');
  rmSync(home, { recursive: true });
}
