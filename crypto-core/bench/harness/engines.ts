// Workers in Node, Chromium and Firefox, behind one interface.

import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { Worker as NodeWorker } from 'node:worker_threads';
import { launchBrowser, type BrowserName } from '../../../e2e/driver/browsers.ts';

export const ENGINES = ['node', 'chromium', 'firefox'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Calls an export of a bundled probe inside the Worker. Arguments and result are plain data. */
export type Call = <Result>(probe: string, name: string, ...args: unknown[]) => Promise<Result>;

export interface Engine {
  readonly version: string;
  /** Starts a fresh Worker, and ends it after `use`. */
  withWorker<Result>(use: (call: Call) => Promise<Result>): Promise<Result>;
  /** Calls an export where it can read the size of its heap. Firefox has no such place. */
  readonly callWithHeap?: Call;
  close(): Promise<void>;
}

interface Reply {
  readonly result?: unknown;
  readonly error?: string;
}

const WORKER = `
const port = globalThis.process?.getBuiltinModule('node:worker_threads').parentPort ?? self;
port.onmessage = ({ data: { probe, name, args } }) =>
  import('./' + probe + '.mjs')
    .then((module) => module[name](...args))
    .then((result) => port.postMessage({ result }), (error) => port.postMessage({ error: String(error) }));`;

/** `folder` holds the bundles. */
export async function startEngine(name: EngineName, folder: string): Promise<Engine> {
  await writeFile(join(folder, 'worker.mjs'), WORKER);
  return name === 'node' ? startNode(folder) : startBrowser(name, folder);
}

function callThrough(send: (request: object) => Promise<Reply>): Call {
  return async <Result>(probe: string, name: string, ...args: unknown[]) => {
    const { result, error } = await send({ probe, name, args });
    if (error) throw new Error(error);
    return result as Result;
  };
}

function startNode(folder: string): Engine {
  const engine: Engine = {
    version: `Node ${process.versions.node}`,
    async withWorker(use) {
      // Without the parent's TypeScript loader.
      const worker = new NodeWorker(join(folder, 'worker.mjs'), { execArgv: [] });
      const call = callThrough(async (request) => {
        worker.postMessage(request);
        return (await once(worker, 'message'))[0];
      });
      return use(call).finally(() => worker.terminate());
    },
    callWithHeap: (...request) => engine.withWorker((call) => call(...request)),
    close: async () => {},
  };
  return engine;
}

async function startBrowser(browser: BrowserName, folder: string): Promise<Engine> {
  const chromiumArgs = ['--js-flags=--expose-gc', '--enable-precise-memory-info'];
  const context = await launchBrowser({ browser, headless: true, offline: true, chromiumArgs });
  const server = await serveIsolated(folder);
  const page = context.pages()[0] ?? (await context.newPage());
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const agent = await page.evaluate<string>('crossOriginIsolated ? navigator.userAgent : ""');
  const version = /(?:Chrome|Firefox)\/(\d+)/.exec(agent)?.[1];
  const close = async (): Promise<void> => {
    await context.close();
    server.close();
  };
  if (!version) {
    await close();
    throw new Error(`The page is not cross-origin isolated in ${browser}, so its clock is too coarse`);
  }
  let started = 0;
  const callInPage: Call = (probe, name, ...args) =>
    page.evaluate(`import('/${probe}.mjs').then((module) => module.${name}(...${JSON.stringify(args)}))`);
  return {
    callWithHeap: browser === 'chromium' ? callInPage : undefined,
    version: `${browser === 'chromium' ? 'Chromium' : 'Firefox'} ${version}`,
    async withWorker(use) {
      const worker = `globalThis.worker${started++}`;
      await page.evaluate(`void (${worker} = new Worker('worker.mjs', { type: 'module' }))`);
      const call = callThrough((request) =>
        page.evaluate(`new Promise((resolve) => {
          ${worker}.onmessage = ({ data }) => resolve(data);
          ${worker}.onerror = ({ message }) => resolve({ error: 'The Worker failed: ' + message });
          ${worker}.postMessage(${JSON.stringify(request)});
        })`),
      );
      return use(call).finally(() => page.evaluate(`${worker}.terminate()`));
    },
    close,
  };
}

/** Browsers give a fine clock only to a cross-origin isolated page. */
async function serveIsolated(folder: string): Promise<Server> {
  const server = createServer(({ url = '/' }, response) => {
    const file = basename(url.split('?')[0]);
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    response.setHeader('Content-Type', file ? 'text/javascript' : 'text/html');
    if (!file) return response.end('<!doctype html><title>Benchmark</title>');
    return readFile(join(folder, file)).then(
      (body) => response.end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
