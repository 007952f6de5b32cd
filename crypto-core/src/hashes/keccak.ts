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

const ROUND_CONSTANTS = /* @__PURE__ */ roundConstants();
const state = /* @__PURE__ */ new Int32Array(50);
const spare = /* @__PURE__ */ new Int32Array(50);
const lastBlock = /* @__PURE__ */ new Uint8Array(RATE);

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> -bits);
}

/** One round, from state `s` into state `t`. Loops over tables of lanes and rotations take three times as long. */
// prettier-ignore
function applyRound(s: Int32Array, t: Int32Array, round: number): void {
  // θ: the parity of each column, then d[x] = parity[x - 1] ^ (parity[x + 1] rotated by 1), for every lane of column x.
  const even0 = s[0] ^ s[10] ^ s[20] ^ s[30] ^ s[40], odd0 = s[1] ^ s[11] ^ s[21] ^ s[31] ^ s[41];
  const even1 = s[2] ^ s[12] ^ s[22] ^ s[32] ^ s[42], odd1 = s[3] ^ s[13] ^ s[23] ^ s[33] ^ s[43];
  const even2 = s[4] ^ s[14] ^ s[24] ^ s[34] ^ s[44], odd2 = s[5] ^ s[15] ^ s[25] ^ s[35] ^ s[45];
  const even3 = s[6] ^ s[16] ^ s[26] ^ s[36] ^ s[46], odd3 = s[7] ^ s[17] ^ s[27] ^ s[37] ^ s[47];
  const even4 = s[8] ^ s[18] ^ s[28] ^ s[38] ^ s[48], odd4 = s[9] ^ s[19] ^ s[29] ^ s[39] ^ s[49];
  const de0 = even4 ^ rotate(odd1, 1), do0 = odd4 ^ even1;
  const de1 = even0 ^ rotate(odd2, 1), do1 = odd0 ^ even2;
  const de2 = even1 ^ rotate(odd3, 1), do2 = odd1 ^ even3;
  const de3 = even2 ^ rotate(odd4, 1), do3 = odd2 ^ even4;
  const de4 = even3 ^ rotate(odd0, 1), do4 = odd3 ^ even0;

  // ρ and π gather five rotated lanes into a row, and χ mixes the row: first its even bits, then its odd bits.
  let a, b, c, d, e;
  // Row 0, from lanes (0, 0) (1, 1) (2, 2) (3, 3) (4, 4) rotated by 0, 44, 43, 21, 14
  a = s[0] ^ de0; b = rotate(s[12] ^ de1, 22); c = rotate(s[25] ^ do2, 22);
  d = rotate(s[37] ^ do3, 11); e = rotate(s[48] ^ de4, 7);
  t[0] = a ^ (~b & c); t[2] = b ^ (~c & d); t[4] = c ^ (~d & e);
  t[6] = d ^ (~e & a); t[8] = e ^ (~a & b);
  a = s[1] ^ do0; b = rotate(s[13] ^ do1, 22); c = rotate(s[24] ^ de2, 21);
  d = rotate(s[36] ^ de3, 10); e = rotate(s[49] ^ do4, 7);
  t[1] = a ^ (~b & c); t[3] = b ^ (~c & d); t[5] = c ^ (~d & e);
  t[7] = d ^ (~e & a); t[9] = e ^ (~a & b);
  // Row 1, from lanes (3, 0) (4, 1) (0, 2) (1, 3) (2, 4) rotated by 28, 20, 3, 45, 61
  a = rotate(s[6] ^ de3, 14); b = rotate(s[18] ^ de4, 10); c = rotate(s[21] ^ do0, 2);
  d = rotate(s[33] ^ do1, 23); e = rotate(s[45] ^ do2, 31);
  t[10] = a ^ (~b & c); t[12] = b ^ (~c & d); t[14] = c ^ (~d & e);
  t[16] = d ^ (~e & a); t[18] = e ^ (~a & b);
  a = rotate(s[7] ^ do3, 14); b = rotate(s[19] ^ do4, 10); c = rotate(s[20] ^ de0, 1);
  d = rotate(s[32] ^ de1, 22); e = rotate(s[44] ^ de2, 30);
  t[11] = a ^ (~b & c); t[13] = b ^ (~c & d); t[15] = c ^ (~d & e);
  t[17] = d ^ (~e & a); t[19] = e ^ (~a & b);
  // Row 2, from lanes (1, 0) (2, 1) (3, 2) (4, 3) (0, 4) rotated by 1, 6, 25, 8, 18
  a = rotate(s[3] ^ do1, 1); b = rotate(s[14] ^ de2, 3); c = rotate(s[27] ^ do3, 13);
  d = rotate(s[38] ^ de4, 4); e = rotate(s[40] ^ de0, 9);
  t[20] = a ^ (~b & c); t[22] = b ^ (~c & d); t[24] = c ^ (~d & e);
  t[26] = d ^ (~e & a); t[28] = e ^ (~a & b);
  a = s[2] ^ de1; b = rotate(s[15] ^ do2, 3); c = rotate(s[26] ^ de3, 12);
  d = rotate(s[39] ^ do4, 4); e = rotate(s[41] ^ do0, 9);
  t[21] = a ^ (~b & c); t[23] = b ^ (~c & d); t[25] = c ^ (~d & e);
  t[27] = d ^ (~e & a); t[29] = e ^ (~a & b);
  // Row 3, from lanes (4, 0) (0, 1) (1, 2) (2, 3) (3, 4) rotated by 27, 36, 10, 15, 56
  a = rotate(s[9] ^ do4, 14); b = rotate(s[10] ^ de0, 18); c = rotate(s[22] ^ de1, 5);
  d = rotate(s[35] ^ do2, 8); e = rotate(s[46] ^ de3, 28);
  t[30] = a ^ (~b & c); t[32] = b ^ (~c & d); t[34] = c ^ (~d & e);
  t[36] = d ^ (~e & a); t[38] = e ^ (~a & b);
  a = rotate(s[8] ^ de4, 13); b = rotate(s[11] ^ do0, 18); c = rotate(s[23] ^ do1, 5);
  d = rotate(s[34] ^ de2, 7); e = rotate(s[47] ^ do3, 28);
  t[31] = a ^ (~b & c); t[33] = b ^ (~c & d); t[35] = c ^ (~d & e);
  t[37] = d ^ (~e & a); t[39] = e ^ (~a & b);
  // Row 4, from lanes (2, 0) (3, 1) (4, 2) (0, 3) (1, 4) rotated by 62, 55, 39, 41, 2
  a = rotate(s[4] ^ de2, 31); b = rotate(s[17] ^ do3, 28); c = rotate(s[29] ^ do4, 20);
  d = rotate(s[31] ^ do0, 21); e = rotate(s[42] ^ de1, 1);
  t[40] = a ^ (~b & c); t[42] = b ^ (~c & d); t[44] = c ^ (~d & e);
  t[46] = d ^ (~e & a); t[48] = e ^ (~a & b);
  a = rotate(s[5] ^ do2, 31); b = rotate(s[16] ^ de3, 27); c = rotate(s[28] ^ de4, 19);
  d = rotate(s[30] ^ de0, 20); e = rotate(s[43] ^ do1, 1);
  t[41] = a ^ (~b & c); t[43] = b ^ (~c & d); t[45] = c ^ (~d & e);
  t[47] = d ^ (~e & a); t[49] = e ^ (~a & b);

  // ι
  t[0] ^= ROUND_CONSTANTS[2 * round];
  t[1] ^= ROUND_CONSTANTS[2 * round + 1];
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

function absorb(bytes: Uint8Array, offset: number): void {
  for (let i = 0; i < RATE / 4; i += 2) {
    const low = separate(readInt32LE(bytes, offset + 4 * i));
    const high = separate(readInt32LE(bytes, offset + 4 * i + 4));
    state[i] ^= (low & 0xffff) | (high << 16);
    state[i + 1] ^= (low >>> 16) | (high & ~0xffff);
  }
  for (let round = 0; round < 24; round += 2) {
    applyRound(state, spare, round);
    applyRound(spare, state, round + 1);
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
    for (; offset + RATE <= message.length; offset += RATE) absorb(message, offset);
    const rest = message.length - offset;
    lastBlock.fill(0);
    for (let i = 0; i < rest; i++) lastBlock[i] = message[offset + i];
    lastBlock[rest] = padding;
    lastBlock[RATE - 1] |= 0x80;
    absorb(lastBlock, 0);
    return squeeze();
  });
}

/** Ethereum's hash: Keccak as it was before standardisation. */
export const keccak256 = /* @__PURE__ */ sponge(0x01);
export const sha3_256 = /* @__PURE__ */ sponge(0x06);
