import { defineConfig } from 'vitest/config';
import { precompiledValidators } from './build/precompiled-validators.ts';

export default defineConfig({
  plugins: [precompiledValidators()],
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/vitest-setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
