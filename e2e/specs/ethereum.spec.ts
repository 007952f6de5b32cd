import { parseEther, parseTransaction, recoverTransactionAddress, serializeTransaction } from 'viem';
import { mnemonicToAccount } from 'viem/accounts';
import { DEFAULT_PHRASE } from '../driver/index.ts';
import { openDapp, useChain } from '../support/dapp.ts';
import { ACCOUNT, expect, test } from '../support/fixtures.ts';
import { play, playground } from '../support/playground.ts';

const FRIEND = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8';

for (const library of ['viem', 'ethers']) {
  test(`${library} connects, signs, verifies and pays`, async ({ wallet, visit, anvil }) => {
    await useChain(await visit(wallet), anvil.url);
    const { page } = await visit(wallet, playground({ ethereum: anvil.url }));
    const press = (button) => play(wallet, page, `Ethereum with ${library}`, button);
    expect(await press('Connect')).toBe(`Connected ${ACCOUNT}`);
    const message = 'Hello from the Hedgerow playground';
    expect(await press('Sign a message')).toBe(
      `Verified ${await mnemonicToAccount(DEFAULT_PHRASE).signMessage({ message })}`,
    );
    expect(await press('Sign typed data')).toMatch(/^Verified 0x[\da-f]{130}$/);
    const [, hash] = (await press('Send 1.5 ETH')).split(' ');
    expect(await anvil.client.getTransaction({ hash })).toMatchObject({
      from: ACCOUNT.toLowerCase(),
      to: FRIEND.toLowerCase(),
      value: parseEther('1.5'),
      blockNumber: expect.any(BigInt),
    });
  });
}

test('a transaction is hedged, and a message repeats exactly', async ({ dapp }) => {
  const fixed = { nonce: '0x777', gas: '0x5208', maxFeePerGas: '0x77359400', maxPriorityFeePerGas: '0x1' };
  const twice = async (method, params) => [await dapp.approved(method, params), await dapp.approved(method, params)];

  const signed = await twice('eth_signTransaction', [{ from: ACCOUNT, to: FRIEND, value: '0x1', ...fixed }]);
  const [first, second] = signed.map(({ result }) => parseTransaction(result));
  const unsigned = ({ r, s, v, yParity, ...rest }) => serializeTransaction(rest);
  expect(unsigned(first)).toBe(unsigned(second));
  expect(first.r).not.toBe(second.r);
  for (const { result, text } of signed) {
    expect(await recoverTransactionAddress({ serializedTransaction: result })).toBe(ACCOUNT);
    for (const part of [dapp.origin, 'Account 1', 'Anvil', FRIEND]) expect(text).toContain(part);
    expect(text).toMatch(/hedged/i);
  }

  const expected = await mnemonicToAccount(DEFAULT_PHRASE).signMessage({ message: 'My key, always' });
  expect((await twice('personal_sign', ['My key, always', ACCOUNT])).map(({ result }) => result)).toEqual([
    expected,
    expected,
  ]);
});

test('after a restart it unlocks with the same accounts and permissions', async ({ launch, connect, anvil }) => {
  const profileDir = test.info().outputPath('profile');
  const before = await launch({ profileDir });
  const { origin } = await connect(before);
  await before.close();

  const after = await launch({ profileDir });
  const dapp = await openDapp(after, origin);
  expect([await dapp.call('eth_accounts'), await dapp.call('eth_chainId')]).toEqual([[ACCOUNT], '0x7a69']);
  const { result: hash } = await dapp.approved('eth_sendTransaction', [{ from: ACCOUNT, to: FRIEND, value: '0x1' }]);
  expect(await anvil.client.waitForTransactionReceipt({ hash })).toMatchObject({ status: 'success' });
});
