import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Plugin } from 'vite';

// A file named *.worker.ts runs in a thread or a process of its own, so it is an entry point. See workerFile().
const workers = Object.fromEntries(
  globSync('src/main/**/*.worker.ts').map((path) => [basename(path, '.ts'), path]),
);

/** PDF.js fetches its character maps, fonts and decoders by name, when a page needs them. */
const pdfData: Plugin = {
  name: 'pdf-data',
  generateBundle() {
    const cwd = 'node_modules/pdfjs-dist';
    for (const path of globSync(['{cmaps,standard_fonts}/*', 'wasm/{*_fallback.js,LICENSE*}'], { cwd }))
      this.emitFile({
        type: 'asset',
        fileName: `pdfjs/${path.replaceAll('\\', '/')}`,
        source: readFileSync(`${cwd}/${path}`),
      });
  },
};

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
  renderer: { plugins: [react(), pdfData], build: { minify: true } },
});
