// `npm start`: a browser with a throw-away wallet, local nodes and the playground. Without a display, it pays once.
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import type { BrowserName } from './driver/browsers.ts';
import { ensureBrowser } from './driver/executables.ts';
import { DEFAULT_PASSWORD, launchWallet } from './driver/index.ts';
import { startAnvil } from './support/anvil.ts';
import { play, playground } from './support/playground.ts';
import { serveSite } from './support/sites.ts';

const SECTION = 'Ethereum with viem';

const running: { close(): unknown }[] = [];

function keep<T extends { close(): unknown }>(thing: T): T {
  running.unshift(thing);
  return thing;
}

async function start(): Promise<void> {
  const { values } = parseArgs({ options: { firefox: { type: 'boolean' }, headless: { type: 'boolean' } } });
  const browser: BrowserName = values.firefox ? 'firefox' : 'chromium';
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const headless = values.headless || !hasDisplay;
  ensureBrowser(browser);

  const anvil = keep(await startAnvil());
  const site = keep(await serveSite(playground({ ethereum: anvil.url })));
  const wallet = keep(await launchWallet({ browser, headless, offline: true }));
  const page = await wallet.context.newPage();
  await page.goto(site.origin);
  console.log(`Playground: ${site.origin}\nanvil: ${anvil.url}`);
  // One approval connects the site, and one adds anvil's network.
  console.log(await play(wallet, page, SECTION, 'Connect', 2));

  if (headless) return console.log(await play(wallet, page, SECTION, 'Send 1.5 ETH'));
  console.log(`The wallet’s password is "${DEFAULT_PASSWORD}". Everyone knows its phrase: send it nothing real.`);
  console.log('Close the browser to stop.');
  await once(wallet.context as never, 'close');
}

try {
  await start();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  for (const thing of running) await thing.close();
}
