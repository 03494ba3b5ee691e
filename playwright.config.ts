import { defineConfig } from '@playwright/test';

// The journeys drive the build in out/. Each runs twice: in Chromium on loopback, and in the desktop window.
export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '**/*.spec.ts',
  fullyParallel: true,
  // A journey mostly waits, so the default of half the cores would leave a small machine idle.
  workers: '100%',
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: { actionTimeout: 20_000 },
  projects: [{ name: 'chromium' }, { name: 'electron' }],
});
