import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

const names = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => path.slice('./'.length));

const sourceOf = (name: string): string =>
  name === 'playwright' ? 'e2e/driver/index.ts' : `crypto-core/src/${name}.ts`;

/** The package's exports, unminified, in dist/lib. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    target: 'es2022',
    outDir: 'dist/lib',
    minify: false,
    ssr: true,
    rolldownOptions: {
      input: Object.fromEntries(names.map((name) => [name, sourceOf(name)])),
      experimental: { attachDebugInfo: 'none' },
      output: { chunkFileNames: 'chunks/[name]-[hash].js', minifyInternalExports: false },
    },
  },
  ssr: { noExternal: true, external: ['@playwright/test'] },
});
