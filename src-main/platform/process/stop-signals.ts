/**
 * The requests to stop that a terminal or a system sends. Hooks have groups of their own and get none
 * of them, so each must be caught. SIGBREAK is Windows' Ctrl-Break.
 */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'] as const;
