// A first import and then hard scrolling, in the real screen.
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { systemChromium } from '../../../build/chromium.ts';
import { TestHome } from '../../support/home.ts';
import { report } from '../measure.ts';
import { probe } from './probe.ts';

/** Reports the longest task of the page's thread during `work`, from Chromium's own trace. */
async function traced(page, name, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = new Set(
    traceEvents
      .filter(({ args }) => args?.name === 'CrRendererMain')
      .map(({ pid, tid }) => `${pid} ${tid}`),
  );
  const tasks = traceEvents.filter(({ pid, tid, dur }) => dur && threads.has(`${pid} ${tid}`));
  const longest = (field) =>
    tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  const detail = `at most ${longest('tdur').toFixed(1)} ms on the CPU`;
  report(`longest renderer task while ${name}`, longest('dur'), {
    atMost: 50,
    unit: ' ms',
    detail,
  });
}

async function scroll(page) {
  const list = page.locator('[role=listbox][aria-label=Receipts]');
  await list.hover();
  for (let turn = 0; turn < 100; turn++) await page.mouse.wheel(0, 240);
  // As if the scrollbar's thumb were dragged to the end, a frame at a time.
  await list.evaluate(async (element) => {
    for (let frame = 1; frame <= 200; frame++) {
      element.scrollTop = (element.scrollHeight * frame) / 200;
      await new Promise(globalThis.requestAnimationFrame);
    }
  });
  const last = await list.locator('[role=option]').first().getAttribute('aria-setsize');
  await list.locator(`[aria-posinset="${last}"]:not(.waiting)`).waitFor();
}

export async function measureWindow(store) {
  const home = new TestHome();
  home.config();
  mkdirSync(join(home.root, 'state'), { recursive: true });
  symlinkSync(dirname(store), join(home.root, 'state/raw'));
  const { env, read } = probe(home);
  const server = await home.serve([], { env });
  const browser = await chromium.launch({
    executablePath: systemChromium(),
    args: ['--disable-gpu'],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.url}#/receipts`);
  const start = page.getByRole('button', { name: "Import Raw's history" });
  await start.hover();
  server.child.kill('SIGUSR2');

  await traced(page, 'importing', async () => {
    await start.click();
    await page.locator('.following').waitFor({ timeout: 600_000 });
  });
  await traced(page, 'scrolling', () => scroll(page));
  await browser.close();
  await server.stop();
  const { peakMb, stallMs } = read();
  report('longest stall of the main process meanwhile', stallMs, { atMost: 50, unit: ' ms' });
  report('peak memory of the main process meanwhile', peakMb, { atMost: 400, unit: ' MB' });
}
