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

/** `counted` is the number of message bytes up to the end of this block. */
type Compress = (bytes: Uint8Array, offset: number, counted: number, isLast: boolean) => void;

const state = /* @__PURE__ */ new Int32Array(16);
const compress = /* @__PURE__ */ bindCompress(state);
const lastBlock = /* @__PURE__ */ new Uint8Array(BLOCK);

/** The carry out of an addition: it is 1 if the 32-bit sum came out below one of its terms. */
function carry(term: number, sum: number): number {
  return +(sum >>> 0 < term >>> 0);
}

/**
 * Bound to its arrays, so that V8 can drop the bounds checks. `l5` and `h5` are the halves of working word 5.
 * A round applies G to the four columns and the four diagonals, written out so that the words stay in local variables.
 * G(a, b, c, d) does the following twice, with right rotations by 32 and 24, then by 16 and 63:
 *
 *   a += b + the next message word        d = rotate(d ^ a)        c += d        b = rotate(b ^ c)
 */
// prettier-ignore
function bindCompress(state: Int32Array): Compress {
  const m = new Int32Array(32);
  const sigma = SIGMA;
  return (bytes, offset, counted, isLast) => {
    for (let i = 0; i < 32; i++) m[i] = readInt32LE(bytes, offset + 4 * i);
    let l0 = state[0], h0 = state[1], l1 = state[2], h1 = state[3];
    let l2 = state[4], h2 = state[5], l3 = state[6], h3 = state[7];
    let l4 = state[8], h4 = state[9], l5 = state[10], h5 = state[11];
    let l6 = state[12], h6 = state[13], l7 = state[14], h7 = state[15];
    let l8 = IV[0], h8 = IV[1], l9 = IV[2], h9 = IV[3];
    let l10 = IV[4], h10 = IV[5], l11 = IV[6], h11 = IV[7];
    let l12 = IV[8], h12 = IV[9], l13 = IV[10], h13 = IV[11];
    let l14 = IV[12], h14 = IV[13], l15 = IV[14], h15 = IV[15];
    l12 ^= counted; h12 ^= counted / 2 ** 32;
    if (isLast) { l14 = ~l14; h14 = ~h14; }

    for (let round = 0; round < 12; round++) {
      const s = 16 * (round % 10);
      let w, x, y;
      // G(0, 4, 8, 12)
      w = 2 * sigma[s]; x = (l0 + l4) | 0; l0 = (x + m[w]) | 0;
      h0 = (h0 + h4 + m[w + 1] + carry(l4, x) + carry(x, l0)) | 0;
      x = l12 ^ l0; l12 = h12 ^ h0; h12 = x;
      l8 = (l8 + l12) | 0; h8 = (h8 + h12 + carry(l12, l8)) | 0;
      x = l4 ^ l8; y = h4 ^ h8; l4 = (x >>> 24) | (y << 8); h4 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 1]; x = (l0 + l4) | 0; l0 = (x + m[w]) | 0;
      h0 = (h0 + h4 + m[w + 1] + carry(l4, x) + carry(x, l0)) | 0;
      x = l12 ^ l0; y = h12 ^ h0; l12 = (x >>> 16) | (y << 16); h12 = (y >>> 16) | (x << 16);
      l8 = (l8 + l12) | 0; h8 = (h8 + h12 + carry(l12, l8)) | 0;
      x = l4 ^ l8; y = h4 ^ h8; l4 = (x << 1) | (y >>> 31); h4 = (y << 1) | (x >>> 31);
      // G(1, 5, 9, 13)
      w = 2 * sigma[s + 2]; x = (l1 + l5) | 0; l1 = (x + m[w]) | 0;
      h1 = (h1 + h5 + m[w + 1] + carry(l5, x) + carry(x, l1)) | 0;
      x = l13 ^ l1; l13 = h13 ^ h1; h13 = x;
      l9 = (l9 + l13) | 0; h9 = (h9 + h13 + carry(l13, l9)) | 0;
      x = l5 ^ l9; y = h5 ^ h9; l5 = (x >>> 24) | (y << 8); h5 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 3]; x = (l1 + l5) | 0; l1 = (x + m[w]) | 0;
      h1 = (h1 + h5 + m[w + 1] + carry(l5, x) + carry(x, l1)) | 0;
      x = l13 ^ l1; y = h13 ^ h1; l13 = (x >>> 16) | (y << 16); h13 = (y >>> 16) | (x << 16);
      l9 = (l9 + l13) | 0; h9 = (h9 + h13 + carry(l13, l9)) | 0;
      x = l5 ^ l9; y = h5 ^ h9; l5 = (x << 1) | (y >>> 31); h5 = (y << 1) | (x >>> 31);
      // G(2, 6, 10, 14)
      w = 2 * sigma[s + 4]; x = (l2 + l6) | 0; l2 = (x + m[w]) | 0;
      h2 = (h2 + h6 + m[w + 1] + carry(l6, x) + carry(x, l2)) | 0;
      x = l14 ^ l2; l14 = h14 ^ h2; h14 = x;
      l10 = (l10 + l14) | 0; h10 = (h10 + h14 + carry(l14, l10)) | 0;
      x = l6 ^ l10; y = h6 ^ h10; l6 = (x >>> 24) | (y << 8); h6 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 5]; x = (l2 + l6) | 0; l2 = (x + m[w]) | 0;
      h2 = (h2 + h6 + m[w + 1] + carry(l6, x) + carry(x, l2)) | 0;
      x = l14 ^ l2; y = h14 ^ h2; l14 = (x >>> 16) | (y << 16); h14 = (y >>> 16) | (x << 16);
      l10 = (l10 + l14) | 0; h10 = (h10 + h14 + carry(l14, l10)) | 0;
      x = l6 ^ l10; y = h6 ^ h10; l6 = (x << 1) | (y >>> 31); h6 = (y << 1) | (x >>> 31);
      // G(3, 7, 11, 15)
      w = 2 * sigma[s + 6]; x = (l3 + l7) | 0; l3 = (x + m[w]) | 0;
      h3 = (h3 + h7 + m[w + 1] + carry(l7, x) + carry(x, l3)) | 0;
      x = l15 ^ l3; l15 = h15 ^ h3; h15 = x;
      l11 = (l11 + l15) | 0; h11 = (h11 + h15 + carry(l15, l11)) | 0;
      x = l7 ^ l11; y = h7 ^ h11; l7 = (x >>> 24) | (y << 8); h7 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 7]; x = (l3 + l7) | 0; l3 = (x + m[w]) | 0;
      h3 = (h3 + h7 + m[w + 1] + carry(l7, x) + carry(x, l3)) | 0;
      x = l15 ^ l3; y = h15 ^ h3; l15 = (x >>> 16) | (y << 16); h15 = (y >>> 16) | (x << 16);
      l11 = (l11 + l15) | 0; h11 = (h11 + h15 + carry(l15, l11)) | 0;
      x = l7 ^ l11; y = h7 ^ h11; l7 = (x << 1) | (y >>> 31); h7 = (y << 1) | (x >>> 31);
      // G(0, 5, 10, 15)
      w = 2 * sigma[s + 8]; x = (l0 + l5) | 0; l0 = (x + m[w]) | 0;
      h0 = (h0 + h5 + m[w + 1] + carry(l5, x) + carry(x, l0)) | 0;
      x = l15 ^ l0; l15 = h15 ^ h0; h15 = x;
      l10 = (l10 + l15) | 0; h10 = (h10 + h15 + carry(l15, l10)) | 0;
      x = l5 ^ l10; y = h5 ^ h10; l5 = (x >>> 24) | (y << 8); h5 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 9]; x = (l0 + l5) | 0; l0 = (x + m[w]) | 0;
      h0 = (h0 + h5 + m[w + 1] + carry(l5, x) + carry(x, l0)) | 0;
      x = l15 ^ l0; y = h15 ^ h0; l15 = (x >>> 16) | (y << 16); h15 = (y >>> 16) | (x << 16);
      l10 = (l10 + l15) | 0; h10 = (h10 + h15 + carry(l15, l10)) | 0;
      x = l5 ^ l10; y = h5 ^ h10; l5 = (x << 1) | (y >>> 31); h5 = (y << 1) | (x >>> 31);
      // G(1, 6, 11, 12)
      w = 2 * sigma[s + 10]; x = (l1 + l6) | 0; l1 = (x + m[w]) | 0;
      h1 = (h1 + h6 + m[w + 1] + carry(l6, x) + carry(x, l1)) | 0;
      x = l12 ^ l1; l12 = h12 ^ h1; h12 = x;
      l11 = (l11 + l12) | 0; h11 = (h11 + h12 + carry(l12, l11)) | 0;
      x = l6 ^ l11; y = h6 ^ h11; l6 = (x >>> 24) | (y << 8); h6 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 11]; x = (l1 + l6) | 0; l1 = (x + m[w]) | 0;
      h1 = (h1 + h6 + m[w + 1] + carry(l6, x) + carry(x, l1)) | 0;
      x = l12 ^ l1; y = h12 ^ h1; l12 = (x >>> 16) | (y << 16); h12 = (y >>> 16) | (x << 16);
      l11 = (l11 + l12) | 0; h11 = (h11 + h12 + carry(l12, l11)) | 0;
      x = l6 ^ l11; y = h6 ^ h11; l6 = (x << 1) | (y >>> 31); h6 = (y << 1) | (x >>> 31);
      // G(2, 7, 8, 13)
      w = 2 * sigma[s + 12]; x = (l2 + l7) | 0; l2 = (x + m[w]) | 0;
      h2 = (h2 + h7 + m[w + 1] + carry(l7, x) + carry(x, l2)) | 0;
      x = l13 ^ l2; l13 = h13 ^ h2; h13 = x;
      l8 = (l8 + l13) | 0; h8 = (h8 + h13 + carry(l13, l8)) | 0;
      x = l7 ^ l8; y = h7 ^ h8; l7 = (x >>> 24) | (y << 8); h7 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 13]; x = (l2 + l7) | 0; l2 = (x + m[w]) | 0;
      h2 = (h2 + h7 + m[w + 1] + carry(l7, x) + carry(x, l2)) | 0;
      x = l13 ^ l2; y = h13 ^ h2; l13 = (x >>> 16) | (y << 16); h13 = (y >>> 16) | (x << 16);
      l8 = (l8 + l13) | 0; h8 = (h8 + h13 + carry(l13, l8)) | 0;
      x = l7 ^ l8; y = h7 ^ h8; l7 = (x << 1) | (y >>> 31); h7 = (y << 1) | (x >>> 31);
      // G(3, 4, 9, 14)
      w = 2 * sigma[s + 14]; x = (l3 + l4) | 0; l3 = (x + m[w]) | 0;
      h3 = (h3 + h4 + m[w + 1] + carry(l4, x) + carry(x, l3)) | 0;
      x = l14 ^ l3; l14 = h14 ^ h3; h14 = x;
      l9 = (l9 + l14) | 0; h9 = (h9 + h14 + carry(l14, l9)) | 0;
      x = l4 ^ l9; y = h4 ^ h9; l4 = (x >>> 24) | (y << 8); h4 = (y >>> 24) | (x << 8);
      w = 2 * sigma[s + 15]; x = (l3 + l4) | 0; l3 = (x + m[w]) | 0;
      h3 = (h3 + h4 + m[w + 1] + carry(l4, x) + carry(x, l3)) | 0;
      x = l14 ^ l3; y = h14 ^ h3; l14 = (x >>> 16) | (y << 16); h14 = (y >>> 16) | (x << 16);
      l9 = (l9 + l14) | 0; h9 = (h9 + h14 + carry(l14, l9)) | 0;
      x = l4 ^ l9; y = h4 ^ h9; l4 = (x << 1) | (y >>> 31); h4 = (y << 1) | (x >>> 31);
    }
    state[0] ^= l0 ^ l8; state[1] ^= h0 ^ h8; state[2] ^= l1 ^ l9; state[3] ^= h1 ^ h9;
    state[4] ^= l2 ^ l10; state[5] ^= h2 ^ h10; state[6] ^= l3 ^ l11; state[7] ^= h3 ^ h11;
    state[8] ^= l4 ^ l12; state[9] ^= h4 ^ h12; state[10] ^= l5 ^ l13; state[11] ^= h5 ^ h13;
    state[12] ^= l6 ^ l14; state[13] ^= h6 ^ h14; state[14] ^= l7 ^ l15; state[15] ^= h7 ^ h15;
  };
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
