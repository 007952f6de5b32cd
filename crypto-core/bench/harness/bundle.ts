import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'vite';

/** tiny-secp256k1 imports its WASM as a module, which no engine here does yet. This inlines it. */
const inlineWasm: Plugin = {
  name: 'inline-wasm',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('tiny-secp256k1/lib/wasm_loader.browser.js')) return null;
    const base64 = readFileSync(join(dirname(id), 'secp256k1.wasm'), 'base64');
    return `
      import * as rand from './rand.browser.js';
      import * as errors from './validate_error.js';
      const module = new WebAssembly.Module(Uint8Array.from(atob('${base64}'), (c) => c.charCodeAt(0)));
      export default new WebAssembly.Instance(module, { './rand.js': rand, './validate_error.js': errors }).exports;`;
  },
};

/** Bundles a module of ../probes into one file that all three engines run. */
export async function bundle(module: string, outDir: string): Promise<void> {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [inlineWasm],
    build: {
      outDir,
      emptyOutDir: false,
      minify: false,
      target: 'esnext',
      lib: {
        entry: fileURLToPath(new URL(`../probes/${module}.ts`, import.meta.url)),
        formats: ['es'],
        fileName: () => `${module}.mjs`,
      },
    },
  });
}
