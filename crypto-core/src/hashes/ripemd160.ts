// RIPEMD-160 (Dobbertin, Bosselaers and Preneel): two lines of five rounds run over each block, and are then merged.
import { readInt32LE, rotateLeft } from './hash.ts';
import { merkleDamgard } from './merkle-damgard.ts';

/** From one round to the next, word i gives its place to word NEXT_WORD[i]. */
const NEXT_WORD = [7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8];

/** The rotation that goes with each message word, by round. */
const ROTATIONS = [
  [11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8],
  [12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7],
  [13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9],
  [14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6],
  [15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5],
];

interface Line {
  /** The message word and the rotation of each of the 80 steps. */
  order: Uint8Array;
  rotations: Uint8Array;
  /** The Boolean function and the added constant of each round. */
  functions: number[];
  constants: Int32Array;
  result: Int32Array;
}

function defineLine(firstRound: (step: number) => number, functions: number[], constants: number[]): Line {
  const order = new Uint8Array(80);
  for (let step = 0; step < 80; step++) order[step] = step < 16 ? firstRound(step) : NEXT_WORD[order[step - 16]];
  const rotations = order.map((word, step) => ROTATIONS[step >> 4][word]);
  return { order, rotations, functions, constants: Int32Array.from(constants), result: new Int32Array(5) };
}

const left = /* @__PURE__ */ defineLine((i) => i, [0, 1, 2, 3, 4], [0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e]);
const right = /* @__PURE__ */ defineLine(
  (i) => (9 * i + 5) % 16,
  [4, 3, 2, 1, 0],
  [0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0],
);
const words = /* @__PURE__ */ new Int32Array(16);

function mix(which: number, x: number, y: number, z: number): number {
  if (which === 0) return x ^ y ^ z;
  if (which === 1) return (x & y) | (~x & z);
  if (which === 2) return (x | ~y) ^ z;
  if (which === 3) return (x & z) | (y & ~z);
  return x ^ (y | ~z);
}

function runLine({ order, rotations, functions, constants, result }: Line, state: Int32Array): Int32Array {
  // prettier-ignore
  let a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
  for (let round = 0; round < 5; round++) {
    const which = functions[round];
    const constant = constants[round];
    for (let step = 16 * round; step < 16 * round + 16; step++) {
      const sum = (a + mix(which, b, c, d) + words[order[step]] + constant) | 0;
      a = e;
      e = d;
      d = rotateLeft(c, 10);
      c = b;
      b = (rotateLeft(sum, rotations[step]) + a) | 0;
    }
  }
  result[0] = a;
  result[1] = b;
  result[2] = c;
  result[3] = d;
  result[4] = e;
  return result;
}

function compress(state: Int32Array, bytes: Uint8Array, offset: number): void {
  for (let i = 0; i < 16; i++) words[i] = readInt32LE(bytes, offset + 4 * i);
  const l = runLine(left, state);
  const r = runLine(right, state);
  const first = state[0];
  state[0] = state[1] + l[2] + r[3];
  state[1] = state[2] + l[3] + r[4];
  state[2] = state[3] + l[4] + r[0];
  state[3] = state[4] + l[0] + r[1];
  state[4] = first + l[1] + r[2];
}

export const ripemd160 = /* @__PURE__ */ merkleDamgard({
  blockLength: 64,
  littleEndian: true,
  initialState: [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0],
  compress,
});
