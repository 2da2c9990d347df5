import { once } from 'node:events';
import type { Command } from 'commander';
import { command, runCommand, wholeNumber } from '../command.ts';
import { paint } from '../terminal.ts';

interface ServeOptions {
  port?: number;
  open: boolean;
}

export function addServeCommand(program: Command): void {
  command(
    program,
    'serve',
    'Serve the app to a browser on this machine',
    'serve --port 4100 --no-open',
  )
    .option('--port <number>', 'listen on this port (default: any free one)', wholeNumber)
    .option('--no-open', 'print the address without opening a browser')
    .action((options: ServeOptions, source: Command) =>
      runCommand(
        source,
        async ({ app, signal, report }) => {
          const { serve } = await import('../../browser/server.ts');
          const { url, close } = await serve(app, options.port);
          report({
            json: { url },
            lines: [
              ['Hookbench is at ', paint('cyan', url)],
              paint('dim', 'Keep that address private. Ctrl-C stops it.'),
            ],
          });
          if (options.open) {
            const { default: open } = await import('open');
            // The address is already printed, which is all that a machine with no browser needs.
            await open(url).catch(() => {});
          }
          if (!signal.aborted) await once(signal, 'abort');
          await close();
        },
        'browser',
      ),
    );
}
