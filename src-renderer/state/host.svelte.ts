import { on } from '#renderer/api/client.ts';

/** Once the host has stopped, nothing can be saved, run or followed. */
export const host = $state({ stopped: false });

on('connection.lost', () => (host.stopped = true));
