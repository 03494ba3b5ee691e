import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { globSync } from 'node:fs';
import { basename } from 'node:path';

// A file named *.worker.ts runs in a thread or a process of its own, so it is an entry point. See workerFile().
const workers = Object.fromEntries(
  globSync('src/main/**/*.worker.ts').map((path) => [basename(path, '.ts'), path]),
);

export default defineConfig({
  main: {
    // The CommonJS build of jsonc-parser finds its own files at run time, which a bundle cannot follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },

    build: {
      // Every command loads these. As hundreds of small files they would take longer than the command's own work.
      externalizeDeps: {
        exclude: ['commander', 'drizzle-orm', 'env-paths', 'jsonc-parser', 'openai', 'zod'],
      },
      rolldownOptions: {
        input: {
          desktop: 'src/main/desktop/main.ts',
          cli: 'src/main/cli/main.ts',
          api: 'src/main/api.ts',
          ...workers,
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: { plugins: [react()], build: { minify: true } },
});
