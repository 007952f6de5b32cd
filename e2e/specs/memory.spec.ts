import { ACCOUNT, expect, test } from '../support/fixtures.ts';
import { heapsAt } from '../support/heaps.ts';
import { approvalWindows } from '../support/windows.ts';

/** Under 50 bytes for each request. */
const FLAT = 500_000;

/** A person needs half a second for each approval, so a page of the wallet gives the same call to the host at once. */
function approveEverything() {
  const channel = new BroadcastChannel('approver');
  const seen = new Set();
  channel.onmessage = ({ data }) => {
    const { id, revision, working } = data.state?.approval ?? {};
    if (!id || working || seen.has(id + revision)) return;
    seen.add(id + revision);
    const argumentList = [id, { revision, acknowledged: [], hedged: true }].map((value) => ({ type: 'RAW', value }));
    channel.postMessage({ id, type: 'APPLY', path: ['approve'], argumentList });
  };
  void navigator.locks.request('approver', () => {
    new BroadcastChannel('hedgerow-screens').postMessage({ channel: 'approver', isApprovalWindow: true });
    return new Promise(() => undefined);
  });
}

test('10,000 reads and 1,000 signatures leave memory flat', { tag: '@long' }, async ({ engine, launch, connect }) => {
  test.skip(engine === 'firefox', 'Firefox gives automation no measure of a heap.');
  test.slow();
  const wallet = await launch();
  const dapp = await connect(wallet);
  const approver = await wallet.context.newPage();
  await approver.goto(`${wallet.origin}/manifest.json`);
  await approver.evaluate(approveEverything);
  const work = (signatures) =>
    dapp.page.evaluate(
      async ([account, signatures]) => {
        async function read() {
          for (let i = 0; i < signatures; i++) await ethereum.request({ method: 'eth_blockNumber' });
        }
        const reading = Promise.all(Array.from({ length: 10 }, read));
        const distinct = new Set();
        for (let i = 0; i < signatures; i++)
          distinct.add(await ethereum.request({ method: 'personal_sign', params: [`message ${i}`, account] }));
        await reading;
        return distinct.size;
      },
      [ACCOUNT, signatures],
    );
  async function heaps() {
    // The approval window shares the host's heap for as long as it is open.
    await expect.poll(() => approvalWindows(wallet)).toEqual([]);
    return [
      ...(await heapsAt(wallet.context, `${wallet.origin}/host.html`, true)),
      ...(await heapsAt(wallet.context, `${dapp.origin}/`)),
    ];
  }

  await work(100);
  const before = await heaps();
  expect(await work(1000)).toBe(1000);
  const growth = (await heaps()).map((bytes, index) => bytes - before[index]);
  console.log(`Bytes gained by the host, the Worker and the page: ${growth.join(', ')}`);
  expect(Math.max(...growth)).toBeLessThan(FLAT);
});
