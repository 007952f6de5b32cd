import { fileURLToPath } from 'node:url';
import { verifyMessage } from 'viem';
import { startAnvil } from '../support/anvil.ts';
import { ACCOUNT, expect, test } from '../support/fixtures.ts';

/** No other test adds this chain, so wagmi meets error 4902 and adds it. */
const CHAIN_ID = 90_210;

test('wagmi connects, switches chain, reconnects after a reload and disconnects', async ({ wallet, visit }) => {
  const anvil = await startAnvil('--chain-id', `${CHAIN_ID}`);
  try {
    const { page, call } = await visit(wallet, {
      html: `<title>${CHAIN_ID}</title><link rel="node" href="${anvil.url}">`,
      entry: fileURLToPath(new URL('./wagmi-app.ts', import.meta.url)),
    });
    const account = () => page.evaluate(() => app.reconnected.then(app.account));
    const approving = async (action) => (await Promise.all([action, wallet.approve()]))[0];
    expect((await account()).status).toBe('disconnected');

    await approving(page.evaluate(() => app.connect()));
    expect(await account()).toEqual({ status: 'connected', address: ACCOUNT, chainId: 1 });
    expect(await approving(page.evaluate((id) => app.switchChain(id), CHAIN_ID))).toBe(CHAIN_ID);

    await page.reload();
    expect(await account()).toEqual({ status: 'connected', address: ACCOUNT, chainId: CHAIN_ID });
    const signature = await approving(page.evaluate(() => app.signMessage('Still here')));
    expect(await verifyMessage({ address: ACCOUNT, message: 'Still here', signature })).toBe(true);
    await page.evaluate(() => app.switchChain(1));
    expect((await account()).chainId).toBe(1);

    await page.evaluate(() => app.disconnect());
    await expect.poll(() => call('eth_accounts')).toEqual([]);
  } finally {
    await anvil.close();
  }
});
