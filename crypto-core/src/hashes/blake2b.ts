// BLAKE2b (RFC 7693) with a 32-byte digest and no key. A 64-bit word is two 32-bit halves, low then high.
import { defineHash, readInt32LE, wordsToBytesLE } from './hash.ts';

const BLOCK = 128;

/** SHA-512's initial state. */
const IV = /* @__PURE__ */ new Int32Array([
  0xf3bcc908, 0x6a09e667, 0x84caa73b, 0xbb67ae85, 0xfe94f82b, 0x3c6ef372, 0x5f1d36f1, 0xa54ff53a, 0xade682d1,
  0x510e527f, 0x2b3e6c1f, 0x9b05688c, 0xfb41bd6b, 0x1f83d9ab, 0x137e2179, 0x5be0cd19,
]);

/** The order in which each round takes the message words. Rounds 11 and 12 start over. */
// prettier-ignore
const SIGMA = /* @__PURE__ */ new Uint8Array([
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
  14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3,
  11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4,
  7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8,
  9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13,
  2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9,
  12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11,
  13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10,
  6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5,
  10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0,
]);

const state = /* @__PURE__ */ new Int32Array(16);
const v = /* @__PURE__ */ new Int32Array(32);
const m = /* @__PURE__ */ new Int32Array(32);
const lastBlock = /* @__PURE__ */ new Uint8Array(BLOCK);

/** The carry out of an addition: it is 1 if the 32-bit sum came out below one of its terms. */
function carry(term: number, sum: number): number {
  return +(sum >>> 0 < term >>> 0);
}

/** The function G, on the words of `v` at a, b, c and d, with the two message words that SIGMA names at `s`. */
// prettier-ignore
function mix(a: number, b: number, c: number, d: number, s: number): void {
  let al = v[a], ah = v[a + 1], bl = v[b], bh = v[b + 1], cl = v[c], ch = v[c + 1], dl = v[d], dh = v[d + 1];
  const x = 2 * SIGMA[s], y = 2 * SIGMA[s + 1];
  let low, high;

  // a += b + m[x];  d = (d ^ a) rotated right by 32;  c += d;  b = (b ^ c) rotated right by 24
  low = (al + bl) | 0; ah = (ah + bh + carry(al, low)) | 0;
  al = (low + m[x]) | 0; ah = (ah + m[x + 1] + carry(low, al)) | 0;
  low = dl ^ al; dl = dh ^ ah; dh = low;
  low = (cl + dl) | 0; ch = (ch + dh + carry(cl, low)) | 0; cl = low;
  low = bl ^ cl; high = bh ^ ch; bl = (low >>> 24) | (high << 8); bh = (high >>> 24) | (low << 8);

  // The same with m[y], and rotations by 16 and 63
  low = (al + bl) | 0; ah = (ah + bh + carry(al, low)) | 0;
  al = (low + m[y]) | 0; ah = (ah + m[y + 1] + carry(low, al)) | 0;
  low = dl ^ al; high = dh ^ ah; dl = (low >>> 16) | (high << 16); dh = (high >>> 16) | (low << 16);
  low = (cl + dl) | 0; ch = (ch + dh + carry(cl, low)) | 0; cl = low;
  low = bl ^ cl; high = bh ^ ch; bl = (low << 1) | (high >>> 31); bh = (high << 1) | (low >>> 31);

  v[a] = al; v[a + 1] = ah; v[b] = bl; v[b + 1] = bh; v[c] = cl; v[c + 1] = ch; v[d] = dl; v[d + 1] = dh;
}

/** `counted` is the number of message bytes up to the end of this block. */
function compress(bytes: Uint8Array, offset: number, counted: number, isLast: boolean): void {
  for (let i = 0; i < 32; i++) m[i] = readInt32LE(bytes, offset + 4 * i);
  v.set(state);
  v.set(IV, 16);
  v[24] ^= counted;
  v[25] ^= counted / 2 ** 32;
  if (isLast) {
    v[28] ^= -1;
    v[29] ^= -1;
  }
  for (let round = 0; round < 12; round++) {
    const s = 16 * (round % 10);
    // The four columns, then the four diagonals
    for (let i = 0; i < 8; i += 2) mix(i, 8 + i, 16 + i, 24 + i, s + i);
    for (let i = 0; i < 8; i += 2) mix(i, 8 + ((i + 2) & 7), 16 + ((i + 4) & 7), 24 + ((i + 6) & 7), s + 8 + i);
  }
  for (let i = 0; i < 16; i++) state[i] ^= v[i] ^ v[i + 16];
}

export const blake2b256 = /* @__PURE__ */ defineHash(BLOCK, (message) => {
  state.set(IV);
  // The parameter block: depth 1, fan-out 1, no key, 32 bytes out.
  state[0] ^= 0x01010020;
  let offset = 0;
  for (; offset + BLOCK < message.length; offset += BLOCK) compress(message, offset, offset + BLOCK, false);
  lastBlock.fill(0);
  for (let i = offset; i < message.length; i++) lastBlock[i - offset] = message[i];
  compress(lastBlock, 0, message.length, true);
  return wordsToBytesLE(state, 32);
});
