import { PASSWORD, PHRASE, restart, restored } from './test/harness.ts';
import { HDNodeWallet, Wallet } from 'ethers';
import { readFileSync } from 'node:fs';
import { parseTransaction, recoverTransactionAddress } from 'viem';
import { mnemonicToAccount } from 'viem/accounts';
import { expect, test, vi } from 'vitest';

const viemAccount = mnemonicToAccount(PHRASE);
const standard = { phraseId: '1', family: 'ethereum', pathId: 'standard' };
const message = { kind: 'message', bytes: '0x68690a' };
const KEY = `0x${'ab'.repeat(32)}`;

test('a restored wallet has the accounts that viem derives, and tells no secret', async () => {
  const { wallet, accounts } = await restored();
  expect(accounts.map(({ family }) => family)).toEqual(['ethereum', 'solana', 'sui']);
  expect(accounts[0].address).toBe(viemAccount.address);
  const keyring = await wallet.addAccount(standard);
  expect(keyring.accounts.at(-1)).toMatchObject({
    name: 'Account 2',
    address: mnemonicToAccount(PHRASE, { addressIndex: 1 }).address,
  });
  expect(JSON.stringify(keyring)).not.toMatch(/junk|secretKey|ac0974bec39a17e3/);
});

test('a phrase as people type it opens the same accounts; a passphrase is exact but for NFKD', async () => {
  const typed = PHRASE.split(' ')
    .map((word, i) => `${i + 1}.\u00a0${word.toUpperCase()},\r\n`)
    .join('');
  const { wallet, accounts, phrases } = await restored(typed, ' Caf\u00e9 ');
  expect(accounts[0].address).toBe(HDNodeWallet.fromPhrase(PHRASE, ' Cafe\u0301 ').address);
  expect(await wallet.exportPhrase(phrases[0].id, PASSWORD)).toEqual({ phrase: PHRASE, passphrase: ' Cafe\u0301 ' });
});

test.each([
  ['ledger-live', "m/44'/60'/2'/0/0"],
  ['ledger-legacy', "m/44'/60'/0'/2"],
])('previews and adds accounts on the %s path', async (pathId, path) => {
  const { wallet } = await restored();
  const { address } = mnemonicToAccount(PHRASE, { path });
  expect((await wallet.previewAccounts({ ...standard, pathId }, 1, 2))[1]).toEqual({ path, address });
  expect((await wallet.addAccount({ ...standard, pathId }, 2)).accounts.at(-1).address).toBe(address);
});

test('a transaction is hedged, and a plain message has the signature that viem gives', async () => {
  const { wallet, accounts } = await restored();
  const transaction = { type: 'legacy', chainId: 1, nonce: 0, to: null, value: 0n, data: '0x', gas: 1n, gasPrice: 1n };
  const sign = (payload, hedged) => wallet.sign('ethereum', accounts[0].id, payload, hedged);
  const twice = [
    await sign({ kind: 'transaction', transaction }, true),
    await sign({ kind: 'transaction', transaction }, true),
  ];
  expect(parseTransaction(twice[0].serialized).r).not.toBe(parseTransaction(twice[1].serialized).r);
  for (const { serialized } of twice) {
    expect(await recoverTransactionAddress({ serializedTransaction: serialized })).toBe(viemAccount.address);
  }
  expect((await sign(message, false)).signature).toBe(await viemAccount.signMessage({ message: 'hi\n' }));
});

test("one family's key never signs another's payload", async () => {
  const { wallet, accounts } = await restored();
  await expect(wallet.sign('solana', accounts[2].id, { kind: 'transaction', bytes: '0x00' }, true)).rejects.toThrow(
    'no such account',
  );
});

test('signs nothing before it is unlocked or after it is stopped, and names a wrong password', async () => {
  const { accounts } = await restored();
  const { wallet, status } = await restart();
  const sign = () => wallet.sign('ethereum', accounts[0].id, message, true);
  expect(status).toEqual({ state: 'locked' });
  await expect(wallet.unlock('wrong horse')).rejects.toThrow('Wrong password.');
  await expect(sign()).rejects.toThrow('locked');
  expect((await wallet.unlock(PASSWORD)).accounts).toEqual(accounts);
  const writing = wallet.renameAccount(accounts[0].id, 'Savings');
  await Promise.resolve();
  await wallet.stop();
  expect((await writing).accounts[0].name).toBe('Savings');
  await expect(sign()).rejects.toThrow('locked');
});

test('every export is behind the password, and ethers opens the keystore', async () => {
  const { wallet, accounts } = await restored();
  const { id, address } = accounts[0];
  for (const call of [
    () => wallet.exportPhrase('1', 'no'),
    () => wallet.exportKey(id, 'no'),
    () => wallet.exportKeystore(id, 'no'),
  ]) {
    await expect(call()).rejects.toThrow('Wrong password.');
  }
  expect(new Wallet(await wallet.exportKey(id, PASSWORD)).address).toBe(address);
  expect(Wallet.fromEncryptedJsonSync(await wallet.exportKeystore(id, PASSWORD), PASSWORD).address).toBe(address);
});

test.each([KEY, KEY.slice(2), KEY.toUpperCase(), `${KEY}\r\n`, `\ufeff "${KEY}" `])(
  'imports the key %j',
  async (text) => {
    const { wallet } = await restored();
    expect((await wallet.importKey('ethereum', text)).accounts.at(-1).address).toBe(new Wallet(KEY).address);
    await expect(wallet.importKey('ethereum', KEY)).rejects.toThrow('already in the wallet, as Account 2');
  },
);

test.each([
  [KEY.slice(0, -1), 'This has 63'],
  [`${KEY.slice(0, -1)}g`, 'other characters'],
  ['0'.repeat(64), 'outside the range'],
  ['f'.repeat(64), 'outside the range'],
  ['ab'.repeat(5000), 'too long'],
])('refuses a bad key without repeating it (%#)', async (text, cause) => {
  const { wallet } = await restored();
  const { message } = await wallet.importKey('ethereum', text).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('abab');
});

test('writes made at once all survive', async () => {
  const { wallet } = await restored();
  await Promise.all([wallet.addAccount(standard), wallet.importKey('ethereum', KEY), wallet.addAccount(standard)]);
  expect((await (await restart()).wallet.unlock(PASSWORD)).accounts).toHaveLength(6);
});

test('makes no phrase from a stuck random source', async () => {
  const { wallet } = await restart();
  const stuck = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(7));
  await expect(wallet.generatePhrase()).rejects.toThrow(/random/);
  stuck.mockRestore();
});

test('opens a stored vault of format 1 whole, and gives it the families that it lacks', async () => {
  const { record, password, phrases, accounts } = JSON.parse(
    readFileSync(new URL('test/vault-1.json', import.meta.url), 'utf8'),
  );
  const progress = vi.fn();
  const { wallet } = await restart(
    { read: async () => record, write: () => Promise.reject(new Error('full')) },
    progress,
  );
  const keyring = await wallet.unlock(password);
  expect(keyring.phrases).toEqual(phrases);
  expect(keyring.accounts.slice(0, accounts.length)).toEqual(accounts);
  expect(keyring.accounts.slice(accounts.length).map(({ family }) => family)).toEqual(['sui']);
  expect(progress.mock.calls.at(-1)).toEqual([1]);
  const { signature } = await wallet.sign('ethereum', accounts[0].id, message, false);
  expect(signature).toBe(await viemAccount.signMessage({ message: 'hi\n' }));
});
