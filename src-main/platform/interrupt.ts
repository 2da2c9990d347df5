/** Aborted when a command is asked to stop, as by Ctrl-C. */
export const interrupt = new AbortController();
