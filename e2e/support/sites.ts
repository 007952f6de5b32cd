/** Web sites on loopback. Each has a port, and so an origin, of its own. */
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build, type Rolldown } from 'vite';

export interface Site {
  readonly origin: string;
  close(): void;
}

export interface SiteContent {
  readonly html?: string;
  /** A TypeScript file that the page runs as a module, with its imports bundled. */
  readonly entry?: string;
  readonly headers?: Record<string, string>;
  /** Answers every request instead. */
  readonly listener?: RequestListener;
}

const bundles = new Map<string, Promise<string>>();

async function bundle(input: string): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      rolldownOptions: { input, output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

export async function serveSite({ html = '', entry, headers, listener }: SiteContent = {}, port = 0): Promise<Site> {
  if (entry && !bundles.has(entry)) bundles.set(entry, bundle(entry));
  const script = entry && (await bundles.get(entry));
  const page = `<!doctype html><meta charset="utf-8">${html}${script ? '<script type="module" src="/app.js"></script>' : ''}`;
  const answer: RequestListener = ({ url }, response) => {
    const [type, body] = url === '/app.js' ? ['text/javascript', script] : ['text/html', page];
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers }).end(body);
  };
  const server = createServer(listener ?? answer);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
