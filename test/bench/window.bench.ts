// The window with 500 hooks and 50 agents: how soon a drop is painted, and the renderer's longest task.
import { chromium } from '@playwright/test';
import { systemChromium } from '../../build/chromium.ts';
import { handleOf, holdAt } from '../support/agent-list.ts';
import { cleanUp, TestHome } from '../support/home.ts';
import { flag, median, report } from './measure.ts';

const HOOKS = 500;
const AGENTS = 50;
const ROUNDS = Number(flag('rounds') ?? 3);
/** Long enough for a save, the watcher's notice of it and the reload that follows. */
const SETTLE_MS = 1500;

const ids = Array.from({ length: HOOKS }, (_, index) => `local/hook-${index}`);

/** The agent `everything` lists every hook, and each of the others 20. */
function largeHome() {
  const home = new TestHome();
  for (const id of ids) {
    const when = { source: 'arguments', any: 'command', regex: `\\b${id}\\b` };
    const events = [{ name: 'PreToolUse', match: 'builtin/bash', when }, { name: 'Stop' }];
    home.hook(id.split('/')[1], { events });
  }
  const agent = (use) => ({ tools: { use: ['builtin/bash'] }, hooks: { use } });
  const others = Array.from({ length: AGENTS - 1 }, (_, index) => [
    `agent-${index}`,
    agent(ids.slice(index * 10, index * 10 + 20)),
  ]);
  home.config({ ...Object.fromEntries(others), everything: agent(ids) });
  return home;
}

/** Releases the mouse, and counts the frames and the time until one shows `id` as the first row. */
async function timeRelease(page, id) {
  const timing = await page.evaluateHandle((id) => {
    const isFirst = () =>
      document.querySelector('li:not(.held):first-child > .id')?.textContent === id;
    const watch = async ({ timeStamp }) => {
      let frames = 0;
      do {
        await new Promise(requestAnimationFrame);
        frames++;
      } while (!isFirst());
      // A message posted during a frame arrives once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      return { frames, ms: performance.now() - timeStamp };
    };
    const released = new Promise((resolve) => addEventListener('pointerup', resolve, true));
    return { result: released.then(watch) };
  }, id);
  await page.mouse.up();
  return timing.evaluate(({ result }) => result);
}

/** Drags the third row to the top. */
async function timeDrop(page) {
  const id = await page.locator('li .id').nth(2).textContent();
  await holdAt(page, id, 1);
  // The other rows finish sliding, so that only the drop is timed.
  await page.waitForTimeout(200);
  const drop = await timeRelease(page, id);
  await page.waitForTimeout(SETTLE_MS);
  return drop;
}

/** The longest task of the page's main thread during `act`, in milliseconds, from Chromium's trace. */
async function longestTask(page, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await act();
  await page.waitForTimeout(SETTLE_MS);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid}:${tid}`;
  const main = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf);
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && main.includes(threadOf(event)),
  );
  const longest = (key) => Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000;
  return { wall: longest('dur'), cpu: longest('tdur') };
}

/** Each finds its target first and returns the bare input, so that no search is measured. */
function interactions(page, home) {
  const click = async (locator) => {
    const { x, y, width, height } = await locator.first().boundingBox();
    return () => page.mouse.click(x + width / 2, y + height / 2);
  };
  const keys =
    (...list) =>
    async () => {
      for (const key of list) await page.keyboard.press(key, { delay: 30 });
    };
  const wheel = async () => {
    await page.mouse.move(700, 400);
    for (let turn = 0; turn < 5; turn++) await page.mouse.wheel(0, 600);
  };
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    'open the palette': () => keys('ControlOrMeta+k'),
    'search it, open a list of 500': () => keys(...'everyt', 'Enter'),
    'drag a row': async () => {
      const { x, y } = await handleOf(
        page,
        await page.locator('li .id').first().textContent(),
      ).boundingBox();
      return async () => {
        await page.mouse.move(x + 8, y + 8);
        await page.mouse.down();
        await page.mouse.move(x + 8, y + 300, { steps: 10 });
        await page.mouse.up();
      };
    },
    'move a row by keyboard': () => keys('Space', 'End', 'Space'),
    undo: () => keys('ControlOrMeta+z'),
    'scroll the list': () => wheel,
    'show the pipeline': () => click(page.getByRole('tab', { name: 'Pipeline' })),
    'return to the list': () => click(page.getByRole('tab', { name: 'Hooks' })),
    'choose another agent': () => click(page.getByRole('option', { name: 'agent-40 ' })),
    'open the attach dialog': () => click(button('Attach hook')),
    'search it and close it': () => keys(...'k-49', 'Escape'),
    'show the overview': () => click(button('Overview')),
    'scroll the overview': () => wheel,
    'follow an outside edit': () => () => home.hook('hook-1', { sh: `exit 0 # ${Date.now()}` }),
    'show the hook library': () => keys('ControlOrMeta+2'),
    'open a hook': () => click(page.getByRole('option', { name: /hook-10\b/ })),
    'return to the agents': () => keys('ControlOrMeta+1'),
  };
}

async function reportDrops(page, size) {
  const drops = [];
  for (let round = 0; round < 2 * ROUNDS + 1; round++) drops.push(await timeDrop(page));
  const all = (key) => drops.map((drop) => drop[key]);
  report(`frames from drop to paint, ${size} rows`, Math.max(...all('frames')), {
    atMost: 1,
    unit: '',
    detail: `worst of ${drops.length}`,
  });
  report(`time from drop to paint, ${size} rows`, median(all('ms')), {
    atMost: 16.7,
    unit: ' ms',
    detail: `slowest ${Math.max(...all('ms')).toFixed(1)} ms`,
  });
}

/** A fresh page each round, so that every figure includes loading the screen's code. */
async function reportTasks(openPage, home) {
  const tasks = {};
  for (let round = 0; round < ROUNDS; round++) {
    const page = await openPage();
    for (const [name, prepare] of Object.entries(interactions(page, home))) {
      tasks[name] ??= [];
      tasks[name].push(await longestTask(page, await prepare()));
    }
    await page.close();
  }
  for (const [name, rounds] of Object.entries(tasks)) {
    const detail = `${median(rounds.map(({ cpu }) => cpu)).toFixed(0)} ms of CPU`;
    report(`longest task: ${name}`, median(rounds.map(({ wall }) => wall)), {
      atMost: 50,
      unit: ' ms',
      detail,
    });
  }
}

const browser = await chromium.launch({
  executablePath: systemChromium(),
  args: ['--disable-gpu', '--disable-quic'],
});
try {
  const home = largeHome();
  const { url } = await home.serve();
  const openAgent = async (agent) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${url}#/agents?agent=${agent}`);
    await page.getByText('PreToolUse').first().waitFor();
    await page.waitForTimeout(SETTLE_MS);
    return page;
  };
  for (const [agent, size] of Object.entries({ 'agent-0': 20, everything: HOOKS })) {
    const page = await openAgent(agent);
    await reportDrops(page, size);
    await page.close();
  }
  await reportTasks(() => openAgent('agent-0'), home);
} finally {
  await browser.close();
  await cleanUp();
}
