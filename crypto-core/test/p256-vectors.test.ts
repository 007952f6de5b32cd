import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { bigIntToBytes } from '../src/bytes.ts';
import { fromHex, toHex } from '../src/encoding.ts';
import { getPublicKey, ORDER, Point, sign, verify } from '../src/p256.ts';
import { describeVectors } from './vectors.ts';

describeVectors('p256-rfc6979.json', ({ x, Ux, Uy, signatures }) => {
  test('the public key', () => {
    expect(toHex(getPublicKey(fromHex(x), { compressed: false }))).toBe(`04${Ux}${Uy}`);
  });

  test.each(signatures)('$hash of "$message"', ({ hash, message, k, r, s }) => {
    // ECDSA reads the leftmost 256 bits of a digest as a number.
    const leftmost = createHash(hash.replace('-', '')).update(message).digest('hex').slice(0, 64);
    const digest = fromHex(leftmost.padStart(64, '0'));
    expect(verify(fromHex(r + s), digest, fromHex(`04${Ux}${Uy}`), { lowS: false })).toBe(true);
    expect(Point.BASE.multiply(BigInt(`0x${k}`)).toAffine().x).toBe(BigInt(`0x${r}`));
    if (hash !== 'SHA-256') return;
    const value = BigInt(`0x${s}`);
    const lowS = toHex(bigIntToBytes(value > ORDER / 2n ? ORDER - value : value, 32));
    expect(toHex(sign(digest, fromHex(x), { extraEntropy: false }).signature)).toBe(r + lowS);
  });
});
