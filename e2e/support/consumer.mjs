// A stranger's program, run in a folder where only the package and Playwright are installed. It takes a browser and a node.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import manifest from 'hedgerow/package.json' with { type: 'json' };
import * as ed25519 from 'hedgerow/ed25519';
import { sha256 } from 'hedgerow/hashes';
import * as p256 from 'hedgerow/p256';
import { launchWallet } from 'hedgerow/playwright';
import * as secp256k1 from 'hedgerow/secp256k1';

for (const path of Object.keys(manifest.exports).filter((name) => !name.endsWith('.json'))) {
  assert.notDeepEqual(Object.keys(await import(`hedgerow${path.slice(1)}`)), []);
}
const [digest, other] = [1, 2].map((byte) => sha256(Uint8Array.of(byte)));
for (const curve of [secp256k1, p256, ed25519]) {
  const key = curve.randomSecretKey();
  const signed = curve.sign(digest, key);
  const verdicts = [digest, other].map((bytes) =>
    curve.verify(signed.signature ?? signed, bytes, curve.getPublicKey(key)),
  );
  assert.deepEqual(verdicts, [true, false]);
}

const site = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end());
await once(site.listen(0, '127.0.0.1'), 'listening');
const wallet = await launchWallet({ browser: process.argv[2], offline: true });
const page = await wallet.context.newPage();
await page.goto(`http://127.0.0.1:${site.address().port}`);
async function approved(method, ...params) {
  const [result] = await Promise.all([
    page.evaluate((args) => window.ethereum.request(args), { method, params }),
    wallet.approve(),
  ]);
  return result;
}
const [from] = await approved('eth_requestAccounts');
await approved('wallet_addEthereumChain', { chainId: '0x7a69', chainName: 'Anvil', rpcUrls: [process.argv[3]] });
console.log(await approved('eth_sendTransaction', { from, to: from, value: '0x1' }));
await wallet.close();
site.close();
