/** MetaMask's own test dApp, as published, worked through its buttons. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join } from 'node:path';
import { erc20Abi, verifyMessage } from 'viem';
import { useChain } from '../support/dapp.ts';
import { ACCOUNT, expect, inspect, test } from '../support/fixtures.ts';

const DIST = join(dirname(createRequire(import.meta.url).resolve('@metamask/test-dapp/package.json')), 'dist');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** The policy keeps the dApp from its CDNs and relays. Its buttons work only for a provider that claims `isMetaMask`. */
async function listener({ url }, response) {
  const name = basename(url) || 'index.html';
  const file = await readFile(join(DIST, name)).catch(() => '');
  response.writeHead(200, {
    'content-type': `${TYPES[extname(name)] ?? 'text/plain'}; charset=utf-8`,
    'content-security-policy': "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:",
  });
  response.end(
    name === 'index.html' ? `${file}`.replace('<head>', '<head><script>ethereum.isMetaMask = true</script>') : file,
  );
}

test('MetaMask’s test dApp connects, signs, sends and handles a token', async ({ wallet, visit, anvil }) => {
  const dapp = await visit(wallet, { listener });
  const { page } = dapp;
  const element = (id) => page.locator(`#${id}`);
  async function approve(id) {
    await element(id).click();
    return wallet.approve();
  }

  await test.step('connect', async () => {
    await page.getByRole('button', { name: 'Use Hedgerow' }).click();
    await expect(element('activeProviderName')).toHaveText('Hedgerow');
    await useChain(dapp, anvil.url);
    await approve('connectButton');
    await expect(element('accounts')).toHaveText(ACCOUNT);
    await expect(element('chainId')).toHaveText('0x7a69');
  });

  await test.step('personal sign', async () => {
    await approve('personalSign');
    await element('personalSignVerify').click();
    await expect(element('personalSignVerifyECRecoverResult')).toHaveText(ACCOUNT);
    const signature = await element('personalSignResult').innerText();
    expect(await verifyMessage({ address: ACCOUNT, message: 'Example `personal_sign` message', signature })).toBe(true);
  });

  for (const id of ['signTypedDataV3', 'signTypedDataV4', 'signPermit']) {
    await test.step(id, async () => {
      await approve(id);
      await element(`${id}Verify`).click();
      await expect(element(`${id}VerifyResult`)).toHaveText(ACCOUNT.toLowerCase());
    });
  }

  await test.step('sign in', async () => {
    expect(await approve('siwe')).toMatch(/Sign in to\s+127\.0\.0\.1:\d+\s+I accept/);
    await expect(element('siweResult')).toHaveText(/^0x[0-9a-f]{130}$/);
    await element('siweBadDomain').click();
    await expect((await wallet.approval()).locator('main')).toContainText('signs you in to metamask.badactor.io');
    await wallet.reject();
    await expect(element('siweResult')).toContainText('rejected');
  });

  await test.step('send', async () => {
    for (const [id, type] of [
      ['sendButton', 'legacy'],
      ['sendEIP1559Button', 'eip1559'],
    ]) {
      await approve(id);
      const latest = async () => (await anvil.client.getBlock({ includeTransactions: true })).transactions;
      await expect
        .poll(latest)
        .toMatchObject([{ type, from: ACCOUNT.toLowerCase(), to: '0x0c54fccd2e384b4bb6f2e405bf5cbc15a017aafb' }]);
    }
  });

  await test.step('token', async () => {
    await approve('createToken');
    await expect(element('erc20TokenAddresses')).toHaveText(/^0x\w{40}$/);
    const address = await element('erc20TokenAddresses').innerText();
    const read = (functionName, ...args) => anvil.client.readContract({ address, abi: erc20Abi, functionName, args });

    await element('watchAssets').click();
    const sheet = await wallet.approval();
    await expect(sheet.locator('main')).toContainText('10 TST');
    await inspect(sheet, 'watch-asset');
    expect(await wallet.approve()).toContain(address);

    expect(await approve('transferTokens')).toContain('1.5 TST');
    await expect.poll(() => read('balanceOf', '0x2f318C334780961FB129D2a6c30D0763d9a5C970')).toBe(15_000n);
    expect(await approve('approveTokens')).toContain('7 TST');
    const spender = await element('approveTo').inputValue();
    await expect.poll(() => read('allowance', ACCOUNT, spender)).toBe(70_000n);
  });
});
