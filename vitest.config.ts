import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // No test mocks a module, so files can share a worker instead of each loading the whole app again.
    isolate: false,
    fsModuleCache: true,
    // Threads and children load the TypeScript source, whose types would otherwise be stripped at every start.
    env: { NODE_COMPILE_CACHE: resolve('node_modules/.cache/compiled') },
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
