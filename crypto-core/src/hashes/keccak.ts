// The Keccak sponge (FIPS 202). Lane (x, y) of the state is two 32-bit halves, low then high, at index 2·(x + 5y).
import { defineHash, type Hash, readInt32LE, wordsToBytesLE } from './hash.ts';

/** The bytes absorbed for each permutation: 200, less twice the digest's length. */
const RATE = 136;

/** Bit 2^j - 1 of each round's constant is the next output of the shift register x^8 + x^6 + x^5 + x^4 + 1. */
function roundConstants(): Int32Array {
  const constants = new Int32Array(48);
  for (let round = 0, register = 1; round < 24; round++) {
    for (let j = 0; j < 7; j++) {
      const bit = (1 << j) - 1;
      constants[2 * round + (bit >> 5)] |= (register & 1) << (bit & 31);
      register = (register << 1) ^ ((register >> 7) * 0x171);
    }
  }
  return constants;
}

/** For each lane in turn, the index that π moves it to and the rotation that ρ gives it. */
function laneMoves(): Uint8Array {
  const moves = new Uint8Array(50);
  for (let t = 0, x = 1, y = 0; t < 24; t++) {
    const from = 2 * (x + 5 * y);
    [x, y] = [y, (2 * x + 3 * y) % 5];
    moves[from] = 2 * (x + 5 * y);
    moves[from + 1] = (((t + 1) * (t + 2)) / 2) % 64;
  }
  return moves;
}

const ROUND_CONSTANTS = /* @__PURE__ */ roundConstants();
const MOVES = /* @__PURE__ */ laneMoves();
const state = /* @__PURE__ */ new Int32Array(50);
const moved = /* @__PURE__ */ new Int32Array(50);
const parity = /* @__PURE__ */ new Int32Array(10);

function permute(): void {
  for (let round = 0; round < 24; round++) {
    for (let i = 0; i < 10; i++) parity[i] = state[i] ^ state[i + 10] ^ state[i + 20] ^ state[i + 30] ^ state[i + 40];
    for (let x = 0; x < 10; x += 2) {
      // θ: a column takes in the parity of the one to its left, and that of the one to its right rotated by 1.
      const left = x === 0 ? 8 : x - 2;
      const right = x === 8 ? 0 : x + 2;
      const thetaLow = parity[left] ^ ((parity[right] << 1) | (parity[right + 1] >>> 31));
      const thetaHigh = parity[left + 1] ^ ((parity[right + 1] << 1) | (parity[right] >>> 31));
      for (let i = x; i < 50; i += 10) {
        // ρ and π: shifts count modulo 32, and a rotation by 32 or more also swaps the halves.
        const low = state[i] ^ thetaLow;
        const high = state[i + 1] ^ thetaHigh;
        const bits = MOVES[i + 1];
        const to = MOVES[i] + (bits >> 5);
        moved[to] = (low << bits) | ((high >>> 1) >>> ~bits);
        moved[to ^ 1] = (high << bits) | ((low >>> 1) >>> ~bits);
      }
    }
    // χ works along each row, on one half at a time.
    for (let y = 0; y < 50; y += 10) {
      for (let i = y; i < y + 2; i++) {
        // prettier-ignore
        const a = moved[i], b = moved[i + 2], c = moved[i + 4], d = moved[i + 6], e = moved[i + 8];
        state[i] = a ^ (~b & c);
        state[i + 2] = b ^ (~c & d);
        state[i + 4] = c ^ (~d & e);
        state[i + 6] = d ^ (~e & a);
        state[i + 8] = e ^ (~a & b);
      }
    }
    // ι
    state[0] ^= ROUND_CONSTANTS[2 * round];
    state[1] ^= ROUND_CONSTANTS[2 * round + 1];
  }
}

function absorbByte(position: number, byte: number): void {
  state[position >> 2] ^= byte << (8 * (position & 3));
}

/** The two hashes differ only in the byte that starts the padding. */
function sponge(padding: number): Hash {
  return defineHash(RATE, (message) => {
    state.fill(0);
    const rest = message.length % RATE;
    const whole = message.length - rest;
    for (let offset = 0; offset < whole; offset += RATE) {
      for (let i = 0; i < RATE / 4; i++) state[i] ^= readInt32LE(message, offset + 4 * i);
      permute();
    }
    for (let i = 0; i < rest; i++) absorbByte(i, message[whole + i]);
    absorbByte(rest, padding);
    absorbByte(RATE - 1, 0x80);
    permute();
    return wordsToBytesLE(state, 32);
  });
}

/** Ethereum's hash: Keccak as it was before standardisation. */
export const keccak256 = /* @__PURE__ */ sponge(0x01);
export const sha3_256 = /* @__PURE__ */ sponge(0x06);
