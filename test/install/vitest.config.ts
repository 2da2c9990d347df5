import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because installing needs the npm registry.
export default defineConfig({
  test: { include: ['test/install/*.check.ts'], testTimeout: 600_000 },
});
