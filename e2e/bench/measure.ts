/** Times one browser. Every round takes one sample of each figure, so that drift touches them alike. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_PASSWORD, type Wallet } from '../driver/index.ts';
import type { Dapp } from '../support/dapp.ts';
import { press, submit } from '../support/windows.ts';
import { openStopwatch } from './stopwatch.ts';

/** Milliseconds, by the figure's name. */
export type Samples = Map<string, number[]>;

type Request = readonly [method: string, params: unknown[]];

/** Long enough for the idle approval window to close. */
const SETTLE_MS = 700;

function requestsOf(account: string): Record<string, (scale: number) => Request> {
  return {
    'A message of 1 KB': (scale) => ['personal_sign', ['Sign here. '.repeat(91 * scale), account]],
    'Typed data of 100 values': (scale) => {
      const types = { List: [{ name: 'values', type: 'uint256[]' }] };
      const message = { values: Array.from({ length: 100 * scale }, (_, index) => index) };
      return ['eth_signTypedData_v4', [account, { domain: { name: 'List' }, types, primaryType: 'List', message }]];
    },
    'Calldata of 1 KB': (scale) => [
      'eth_signTransaction',
      [{ from: account, to: `0x${'12'.repeat(20)}`, data: `0x${'ab'.repeat(1000 * scale)}` }],
    ],
  };
}

export async function measure(wallet: Wallet, dapp: Dapp, rounds: number): Promise<Samples> {
  const watch = await openStopwatch(wallet);
  const [account] = (await dapp.call('eth_accounts')) as string[];
  const samples: Samples = new Map();
  const note = (name: string, value: number): void => void samples.set(name, [...(samples.get(name) ?? []), value]);

  async function time([method, params]: Request): Promise<Record<'toScreen' | 'toAnswer' | 'inWorker', number>> {
    await watch.reset();
    const [asked, answered] = await dapp.page.evaluate<number[]>(
      `(async () => [Date.now(), await ethereum.request(${JSON.stringify({ method, params })}).then(Date.now)])()`,
    );
    const [shown, clicked, inWorker] = await Promise.all(['approval', 'click', 'worker'].map(watch.read));
    return { toScreen: shown - asked, toAnswer: answered - clicked, inWorker };
  }

  async function round(): Promise<void> {
    const message: Request = ['personal_sign', ['Hello', account]];
    await sleep(SETTLE_MS);
    await watch.reset();
    const empty = await watch.emptyWindow();
    await sleep(SETTLE_MS);
    const first = await time(message);
    note('Request to approval on screen, in a new window', first.toScreen);
    note('An empty window', empty);
    note('Hedgerow’s share: the difference', first.toScreen - empty);
    const payment = await time(['eth_sendTransaction', [{ from: account, to: account, value: '0x1' }]]);
    note('Request to approval on screen, in the open window', payment.toScreen);
    await watch.doNothing(true);
    const idle = await time(message);
    await watch.doNothing(false);
    const real = await time(message);
    note('Click to signature', real.toAnswer);
    note('Click to signature, do-nothing signer', idle.toAnswer);
    note('The Worker’s time', real.inWorker);
    note('The Worker’s time, do-nothing signer', idle.inWorker);
    note('Click to a transaction’s hash, stored and broadcast', payment.toAnswer);
    for (const [name, request] of Object.entries(requestsOf(account))) {
      for (const scale of [1, 10, 100]) {
        const { toScreen, toAnswer } = await time(request(scale));
        note(`${name} × ${scale}, shown and signed`, toScreen + toAnswer);
      }
    }
  }

  await round();
  samples.clear();
  for (let done = 0; done < rounds; done++) {
    await round();
    console.error(`  round ${done + 1} of ${rounds}`);
  }

  const page = await wallet.open();
  for (let done = 0; done < rounds; done++) {
    await press(page, 'Lock');
    await page.getByLabel('Password', { exact: true }).waitFor();
    await sleep(SETTLE_MS);
    await watch.reset();
    await submit(page, { Password: DEFAULT_PASSWORD });
    note('Unlock, from Enter to the home screen', (await watch.read('home')) - (await watch.read('submit')));
  }
  return samples;
}
