import { ACCOUNT, expect, test } from '../support/fixtures.ts';
import { deploy } from '../support/deploy.ts';

test('filters and subscriptions follow the chain until the site is revoked', async ({ dapp, anvil }) => {
  const token = await deploy(anvil, 'TestToken', ['Sample', 'SMP', 6]);
  await dapp.page.evaluate(() => {
    window.heard = [];
    window.ethereum.on('message', (message) => window.heard.push(message));
  });
  const heard = async (id) =>
    (await dapp.page.evaluate(() => window.heard))
      .filter(({ type, data }) => type === 'eth_subscription' && data.subscription === id)
      .map(({ data }) => data.result);
  const criteria = { address: token.address };
  const filter = await dapp.call('eth_newFilter', [criteria]);
  const heads = await dapp.call('eth_subscribe', ['newHeads']);
  const logs = await dapp.call('eth_subscribe', ['logs', criteria]);

  await token.write('mint', ACCOUNT, 5n);
  const mined = await anvil.client.request({ method: 'eth_getLogs', params: [criteria] });
  expect(mined).toHaveLength(1);
  expect(await dapp.call('eth_getFilterChanges', [filter])).toEqual(mined);
  await expect.poll(() => heard(logs)).toEqual(mined);
  await expect.poll(() => heard(heads)).toMatchObject([{ hash: mined[0].blockHash }]);

  expect(await dapp.call('eth_unsubscribe', [heads])).toBe(true);
  await dapp.call('wallet_revokePermissions', [{ eth_accounts: {} }]);
  expect((await dapp.request('eth_getFilterChanges', [filter])).error.code).toBe(4100);
  expect(await dapp.call('eth_unsubscribe', [logs])).toBe(false);
});
