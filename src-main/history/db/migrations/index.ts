import initial from './001-initial.ts';
import rereading from './002-rereading.ts';

/** Entry N takes the database from version N to N + 1. A released one is never edited. */
export const MIGRATIONS = [initial, rereading];
