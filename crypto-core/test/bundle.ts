import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** Bundles `source`, whose relative imports start from this folder, as a script that sets the global `bundled`. */
export async function bundle(source) {
  const entry = fileURLToPath(new URL('entry.js', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? source : null) },
    ],
    build: { write: false, minify: true, lib: { entry, formats: ['iife'], name: 'bundled' } },
  });
  return output[0].code;
}
