// The Keccak sponge (FIPS 202), bit-interleaved: lane (x, y) is two 32-bit words at index 2·(x + 5y), one with its
// even bits and one with its odd bits. Rotating a lane by 2n then rotates each word by n. Rotating it by 2n + 1 also
// swaps the words, and turns the new even word one place further.
import { defineHash, type Hash, readInt32LE, writeInt32LE } from './hash.ts';

/** The bytes absorbed for each permutation: 200, less twice the digest's length. */
const RATE = 136;

/** Bit 2^j - 1 of each round's constant is the next output of the shift register x^8 + x^6 + x^5 + x^4 + 1. */
function roundConstants(): Int32Array {
  const constants = new Int32Array(48);
  for (let round = 0, register = 1; round < 24; round++) {
    for (let j = 0; j < 7; j++) {
      const bit = (1 << j) - 1;
      constants[2 * round + (bit & 1)] |= (register & 1) << (bit >> 1);
      register = (register << 1) ^ ((register >> 7) * 0x171);
    }
  }
  return constants;
}

const state = /* @__PURE__ */ new Int32Array(50);
const permute = /* @__PURE__ */ bindPermute(state);
const lastBlock = /* @__PURE__ */ new Uint8Array(RATE);

/**
 * Keccak-f[1600]. `e23` and `o23` are the even and odd bits of lane (2, 3). The round is written out because loops over
 * tables of lanes and rotations take three times as long. It is bound to its state, so that V8 can drop the bounds checks.
 * Rotations are written out too: with a function for them, Firefox often ends up running the round at a third of the speed.
 */
// prettier-ignore
function bindPermute(s: Int32Array): () => void {
  const k = roundConstants();
  return () => {
    for (let round = 0; round < 24; round++) {
      const e00 = s[0], e10 = s[2], e20 = s[4], e30 = s[6], e40 = s[8];
      const o00 = s[1], o10 = s[3], o20 = s[5], o30 = s[7], o40 = s[9];
      const e01 = s[10], e11 = s[12], e21 = s[14], e31 = s[16], e41 = s[18];
      const o01 = s[11], o11 = s[13], o21 = s[15], o31 = s[17], o41 = s[19];
      const e02 = s[20], e12 = s[22], e22 = s[24], e32 = s[26], e42 = s[28];
      const o02 = s[21], o12 = s[23], o22 = s[25], o32 = s[27], o42 = s[29];
      const e03 = s[30], e13 = s[32], e23 = s[34], e33 = s[36], e43 = s[38];
      const o03 = s[31], o13 = s[33], o23 = s[35], o33 = s[37], o43 = s[39];
      const e04 = s[40], e14 = s[42], e24 = s[44], e34 = s[46], e44 = s[48];
      const o04 = s[41], o14 = s[43], o24 = s[45], o34 = s[47], o44 = s[49];

      // θ: the parity of each column. Every lane of column x takes d[x] = parity[x - 1] ^ (parity[x + 1] rotated by 1).
      const even0 = e00 ^ e01 ^ e02 ^ e03 ^ e04, odd0 = o00 ^ o01 ^ o02 ^ o03 ^ o04;
      const even1 = e10 ^ e11 ^ e12 ^ e13 ^ e14, odd1 = o10 ^ o11 ^ o12 ^ o13 ^ o14;
      const even2 = e20 ^ e21 ^ e22 ^ e23 ^ e24, odd2 = o20 ^ o21 ^ o22 ^ o23 ^ o24;
      const even3 = e30 ^ e31 ^ e32 ^ e33 ^ e34, odd3 = o30 ^ o31 ^ o32 ^ o33 ^ o34;
      const even4 = e40 ^ e41 ^ e42 ^ e43 ^ e44, odd4 = o40 ^ o41 ^ o42 ^ o43 ^ o44;
      const de0 = even4 ^ ((odd1 << 1) | (odd1 >>> 31)), do0 = odd4 ^ even1;
      const de1 = even0 ^ ((odd2 << 1) | (odd2 >>> 31)), do1 = odd0 ^ even2;
      const de2 = even1 ^ ((odd3 << 1) | (odd3 >>> 31)), do2 = odd1 ^ even3;
      const de3 = even2 ^ ((odd4 << 1) | (odd4 >>> 31)), do3 = odd2 ^ even4;
      const de4 = even3 ^ ((odd0 << 1) | (odd0 >>> 31)), do4 = odd3 ^ even0;

      // ρ and π gather five rotated lanes into a row, and χ mixes the row: first its even bits, then its odd bits.
      let a, b, c, d, e;
      // Row 0, from lanes (0, 0) (1, 1) (2, 2) (3, 3) (4, 4) rotated by 0, 44, 43, 21, 14
      a = e00 ^ de0; b = e11 ^ de1; c = o22 ^ do2; d = o33 ^ do3; e = e44 ^ de4;
      b = (b << 22) | (b >>> 10); c = (c << 22) | (c >>> 10);
      d = (d << 11) | (d >>> 21); e = (e << 7) | (e >>> 25);
      s[0] = a ^ (~b & c); s[2] = b ^ (~c & d); s[4] = c ^ (~d & e);
      s[6] = d ^ (~e & a); s[8] = e ^ (~a & b);
      a = o00 ^ do0; b = o11 ^ do1; c = e22 ^ de2; d = e33 ^ de3; e = o44 ^ do4;
      b = (b << 22) | (b >>> 10); c = (c << 21) | (c >>> 11);
      d = (d << 10) | (d >>> 22); e = (e << 7) | (e >>> 25);
      s[1] = a ^ (~b & c); s[3] = b ^ (~c & d); s[5] = c ^ (~d & e);
      s[7] = d ^ (~e & a); s[9] = e ^ (~a & b);
      // Row 1, from lanes (3, 0) (4, 1) (0, 2) (1, 3) (2, 4) rotated by 28, 20, 3, 45, 61
      a = e30 ^ de3; b = e41 ^ de4; c = o02 ^ do0; d = o13 ^ do1; e = o24 ^ do2;
      a = (a << 14) | (a >>> 18); b = (b << 10) | (b >>> 22); c = (c << 2) | (c >>> 30);
      d = (d << 23) | (d >>> 9); e = (e << 31) | (e >>> 1);
      s[10] = a ^ (~b & c); s[12] = b ^ (~c & d); s[14] = c ^ (~d & e);
      s[16] = d ^ (~e & a); s[18] = e ^ (~a & b);
      a = o30 ^ do3; b = o41 ^ do4; c = e02 ^ de0; d = e13 ^ de1; e = e24 ^ de2;
      a = (a << 14) | (a >>> 18); b = (b << 10) | (b >>> 22); c = (c << 1) | (c >>> 31);
      d = (d << 22) | (d >>> 10); e = (e << 30) | (e >>> 2);
      s[11] = a ^ (~b & c); s[13] = b ^ (~c & d); s[15] = c ^ (~d & e);
      s[17] = d ^ (~e & a); s[19] = e ^ (~a & b);
      // Row 2, from lanes (1, 0) (2, 1) (3, 2) (4, 3) (0, 4) rotated by 1, 6, 25, 8, 18
      a = o10 ^ do1; b = e21 ^ de2; c = o32 ^ do3; d = e43 ^ de4; e = e04 ^ de0;
      a = (a << 1) | (a >>> 31); b = (b << 3) | (b >>> 29); c = (c << 13) | (c >>> 19);
      d = (d << 4) | (d >>> 28); e = (e << 9) | (e >>> 23);
      s[20] = a ^ (~b & c); s[22] = b ^ (~c & d); s[24] = c ^ (~d & e);
      s[26] = d ^ (~e & a); s[28] = e ^ (~a & b);
      a = e10 ^ de1; b = o21 ^ do2; c = e32 ^ de3; d = o43 ^ do4; e = o04 ^ do0;
      b = (b << 3) | (b >>> 29); c = (c << 12) | (c >>> 20);
      d = (d << 4) | (d >>> 28); e = (e << 9) | (e >>> 23);
      s[21] = a ^ (~b & c); s[23] = b ^ (~c & d); s[25] = c ^ (~d & e);
      s[27] = d ^ (~e & a); s[29] = e ^ (~a & b);
      // Row 3, from lanes (4, 0) (0, 1) (1, 2) (2, 3) (3, 4) rotated by 27, 36, 10, 15, 56
      a = o40 ^ do4; b = e01 ^ de0; c = e12 ^ de1; d = o23 ^ do2; e = e34 ^ de3;
      a = (a << 14) | (a >>> 18); b = (b << 18) | (b >>> 14); c = (c << 5) | (c >>> 27);
      d = (d << 8) | (d >>> 24); e = (e << 28) | (e >>> 4);
      s[30] = a ^ (~b & c); s[32] = b ^ (~c & d); s[34] = c ^ (~d & e);
      s[36] = d ^ (~e & a); s[38] = e ^ (~a & b);
      a = e40 ^ de4; b = o01 ^ do0; c = o12 ^ do1; d = e23 ^ de2; e = o34 ^ do3;
      a = (a << 13) | (a >>> 19); b = (b << 18) | (b >>> 14); c = (c << 5) | (c >>> 27);
      d = (d << 7) | (d >>> 25); e = (e << 28) | (e >>> 4);
      s[31] = a ^ (~b & c); s[33] = b ^ (~c & d); s[35] = c ^ (~d & e);
      s[37] = d ^ (~e & a); s[39] = e ^ (~a & b);
      // Row 4, from lanes (2, 0) (3, 1) (4, 2) (0, 3) (1, 4) rotated by 62, 55, 39, 41, 2
      a = e20 ^ de2; b = o31 ^ do3; c = o42 ^ do4; d = o03 ^ do0; e = e14 ^ de1;
      a = (a << 31) | (a >>> 1); b = (b << 28) | (b >>> 4); c = (c << 20) | (c >>> 12);
      d = (d << 21) | (d >>> 11); e = (e << 1) | (e >>> 31);
      s[40] = a ^ (~b & c); s[42] = b ^ (~c & d); s[44] = c ^ (~d & e);
      s[46] = d ^ (~e & a); s[48] = e ^ (~a & b);
      a = o20 ^ do2; b = e31 ^ de3; c = e42 ^ de4; d = e03 ^ de0; e = o14 ^ do1;
      a = (a << 31) | (a >>> 1); b = (b << 27) | (b >>> 5); c = (c << 19) | (c >>> 13);
      d = (d << 20) | (d >>> 12); e = (e << 1) | (e >>> 31);
      s[41] = a ^ (~b & c); s[43] = b ^ (~c & d); s[45] = c ^ (~d & e);
      s[47] = d ^ (~e & a); s[49] = e ^ (~a & b);

      // ι
      s[0] ^= k[2 * round];
      s[1] ^= k[2 * round + 1];
    }
  };
}

/** Exchanges the bits under `mask` with those `distance` places higher. */
function swapBits(word: number, mask: number, distance: number): number {
  const difference = (word ^ (word >>> distance)) & mask;
  return word ^ difference ^ (difference << distance);
}

/** Moves the even bits to the low half and the odd bits to the high half. */
function separate(word: number): number {
  return swapBits(swapBits(swapBits(swapBits(word, 0x22222222, 1), 0x0c0c0c0c, 2), 0x00f000f0, 4), 0x0000ff00, 8);
}

/** Undoes `separate`. */
function interleave(word: number): number {
  return swapBits(swapBits(swapBits(swapBits(word, 0x0000ff00, 8), 0x00f000f0, 4), 0x0c0c0c0c, 2), 0x22222222, 1);
}

/** Adds `lanes` lanes of 8 bytes to the start of the state. */
function absorb(bytes: Uint8Array, offset: number, lanes: number): void {
  for (let i = 0; i < 2 * lanes; i += 2) {
    const low = separate(readInt32LE(bytes, offset + 4 * i));
    const high = separate(readInt32LE(bytes, offset + 4 * i + 4));
    state[i] ^= (low & 0xffff) | (high << 16);
    state[i + 1] ^= (low >>> 16) | (high & ~0xffff);
  }
}

function squeeze(): Uint8Array<ArrayBuffer> {
  const digest = new Uint8Array(32);
  for (let i = 0; i < 8; i += 2) {
    writeInt32LE(digest, 4 * i, interleave((state[i] & 0xffff) | (state[i + 1] << 16)));
    writeInt32LE(digest, 4 * i + 4, interleave((state[i] >>> 16) | (state[i + 1] & ~0xffff)));
  }
  return digest;
}

/** The two hashes differ only in the byte that starts the padding. */
function sponge(padding: number): Hash {
  return defineHash(RATE, (message) => {
    state.fill(0);
    let offset = 0;
    for (; offset + RATE <= message.length; offset += RATE) {
      absorb(message, offset, RATE / 8);
      permute();
    }
    const rest = message.length - offset;
    const lanes = (rest >> 3) + 1;
    for (let i = 0; i < rest; i++) lastBlock[i] = message[offset + i];
    for (let i = rest; i < 8 * lanes; i++) lastBlock[i] = i === rest ? padding : 0;
    absorb(lastBlock, 0, lanes);
    // The padding ends with the block's last bit, which is the highest odd bit of its last lane.
    state[RATE / 4 - 1] ^= 1 << 31;
    permute();
    return squeeze();
  });
}

/** Ethereum's hash: Keccak as it was before standardisation. */
export const keccak256 = /* @__PURE__ */ sponge(0x01);
export const sha3_256 = /* @__PURE__ */ sponge(0x06);
