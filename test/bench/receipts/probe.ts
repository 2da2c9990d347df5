const PROBE = `
  if (require('node:worker_threads').isMainThread) {
    const { writeFileSync } = require('node:fs');
    const delay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    process.on('SIGUSR2', () => delay.reset());
    process.on('exit', () => {
      const figures = { peakMb: process.resourceUsage().maxRSS / 1024, stallMs: delay.max / 1e6 };
      writeFileSync(__filename + '.json', JSON.stringify(figures));
    });
  }`;

/**
 * A process started with `env` records its peak memory, workers included, and the longest stall of
 * its main thread since the last SIGUSR2. `read` gives both once it has ended.
 */
export function probe(home) {
  const file = home.write('probe.cjs', PROBE);
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(file)}` },
    read: () => JSON.parse(home.read(`${file}.json`)),
  };
}
