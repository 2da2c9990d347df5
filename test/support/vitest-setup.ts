import fc from 'fast-check';
import { afterAll, afterEach } from 'vitest';
import { cleanUp, TestHome } from './home.ts';

fc.configureGlobal({ seed: 20261225 });

// Code that forgets to take its environment as an argument must still not find the real home.
const fallback = new TestHome({ keep: true });
Object.assign(process.env, fallback.env);

afterEach(cleanUp);
afterAll(() => fallback.remove());
