import which from 'which';

/** The Chromium that tests drive: `HOOKBENCH_CHROMIUM`, one on PATH, or else Playwright's own. */
export function systemChromium(): string | undefined {
  const onPath = ['chromium', 'chromium-browser'].map((name) =>
    which.sync(name, { nothrow: true }),
  );
  return process.env.HOOKBENCH_CHROMIUM ?? onPath.find(Boolean) ?? undefined;
}
