// scrypt (RFC 7914). Its time is the wallet's unlock time, so Salsa20/8 is written out on local variables.
import { requireBytes, requireInteger } from '../bytes.ts';
import { readInt32LE, wordsToBytesLE } from '../hashes/hash.ts';
import { pbkdf2 } from '../hashes/pbkdf2.ts';
import { sha256 } from '../hashes/sha256.ts';

export interface ScryptOptions {
  /** The cost: a power of two. The table takes 128·N·r bytes, which may be at most 1 GiB. */
  N: number;
  r: number;
  /** r·p may be at most 2^16. */
  p: number;
  length: number;
  /** Called about a hundred times with the fraction done, and last with 1. */
  onProgress?: (fraction: number) => void;
}

const MAX_TABLE_BYTES = 2 ** 30;
const MAX_R_TIMES_P = 2 ** 16;

export function scrypt(password: Uint8Array, salt: Uint8Array, options: ScryptOptions): Uint8Array<ArrayBuffer> {
  const { N, r, p, length, onProgress } = options;
  requireBytes('password', password);
  requireBytes('salt', salt);
  requireInteger('r', r, 1, MAX_R_TIMES_P);
  requireInteger('p', p, 1, Math.floor(MAX_R_TIMES_P / r));
  requireInteger('length', length, 1, 2 ** 30);
  if (128 * N * r > MAX_TABLE_BYTES) throw new RangeError('N and r ask for more than the limit of 1 GiB of memory');
  if (!Number.isInteger(N) || N < 2 || (N & (N - 1)) !== 0) throw new RangeError('N must be a power of two above 1');

  const total = 2 * N * p;
  const stepsPerReport = Math.ceil(total / 100);
  let done = 0;
  const step = (): void => {
    if (++done % stepsPerReport === 0 && done < total) onProgress?.(done / total);
  };

  const size = 32 * r;
  const blocks = pbkdf2(sha256, password, salt, { iterations: 1, length: 4 * size * p });
  const memory = new Int32Array((N + 3) * size);
  try {
    for (let offset = 0; offset < blocks.length; offset += 4 * size) {
      for (let i = 0; i < size; i++) memory[i] = readInt32LE(blocks, offset + 4 * i);
      roMix(memory, N, size, step);
      blocks.set(wordsToBytesLE(memory.subarray(N * size), 4 * size), offset);
    }
    const key = pbkdf2(sha256, password, blocks, { iterations: 1, length });
    onProgress?.(1);
    return key;
  } finally {
    // The first block would let a password be guessed without the cost of the table.
    memory.fill(0);
    blocks.fill(0);
  }
}

/**
 * Section 5. `memory` holds the N blocks of the table, the first of them the input; then the output X, a spare block
 * and a block of zeros. N is even, so a result that goes back and forth between X and the spare ends in X.
 */
function roMix(memory: Int32Array, N: number, size: number, step: () => void): void {
  const zeros = (N + 2) * size;
  for (let i = 0; i < N; i++) {
    blockMix(memory, i * size, zeros, (i + 1) * size, size);
    step();
  }
  for (let i = 0; i < N; i++) {
    const from = (N + (i & 1)) * size;
    const chosen = memory[from + size - 16] & (N - 1);
    blockMix(memory, from, chosen * size, (N + 1 - (i & 1)) * size, size);
    step();
  }
}

/**
 * Section 4, on the XOR of the blocks at `first` and `second`. It chains Salsa20/8 through their 16-word pieces,
 * starting from the last piece, and writes the even results first and then the odd.
 */
// prettier-ignore
function blockMix(m: Int32Array, first: number, second: number, to: number, size: number): void {
  let a = first + size - 16, b = second + size - 16;
  let y0 = m[a] ^ m[b], y1 = m[a + 1] ^ m[b + 1];
  let y2 = m[a + 2] ^ m[b + 2], y3 = m[a + 3] ^ m[b + 3];
  let y4 = m[a + 4] ^ m[b + 4], y5 = m[a + 5] ^ m[b + 5];
  let y6 = m[a + 6] ^ m[b + 6], y7 = m[a + 7] ^ m[b + 7];
  let y8 = m[a + 8] ^ m[b + 8], y9 = m[a + 9] ^ m[b + 9];
  let y10 = m[a + 10] ^ m[b + 10], y11 = m[a + 11] ^ m[b + 11];
  let y12 = m[a + 12] ^ m[b + 12], y13 = m[a + 13] ^ m[b + 13];
  let y14 = m[a + 14] ^ m[b + 14], y15 = m[a + 15] ^ m[b + 15];
  for (let piece = 0; piece < size >> 4; piece++) {
    a = first + 16 * piece; b = second + 16 * piece;
    y0 ^= m[a] ^ m[b]; y1 ^= m[a + 1] ^ m[b + 1];
    y2 ^= m[a + 2] ^ m[b + 2]; y3 ^= m[a + 3] ^ m[b + 3];
    y4 ^= m[a + 4] ^ m[b + 4]; y5 ^= m[a + 5] ^ m[b + 5];
    y6 ^= m[a + 6] ^ m[b + 6]; y7 ^= m[a + 7] ^ m[b + 7];
    y8 ^= m[a + 8] ^ m[b + 8]; y9 ^= m[a + 9] ^ m[b + 9];
    y10 ^= m[a + 10] ^ m[b + 10]; y11 ^= m[a + 11] ^ m[b + 11];
    y12 ^= m[a + 12] ^ m[b + 12]; y13 ^= m[a + 13] ^ m[b + 13];
    y14 ^= m[a + 14] ^ m[b + 14]; y15 ^= m[a + 15] ^ m[b + 15];
    let x0 = y0, x1 = y1, x2 = y2, x3 = y3, x4 = y4, x5 = y5, x6 = y6, x7 = y7;
    let x8 = y8, x9 = y9, x10 = y10, x11 = y11, x12 = y12, x13 = y13, x14 = y14, x15 = y15;
    for (let round = 0, sum; round < 8; round += 2) {
      // Columns
      sum = (x0 + x12) | 0; x4 ^= (sum << 7) | (sum >>> 25); sum = (x5 + x1) | 0; x9 ^= (sum << 7) | (sum >>> 25);
      sum = (x10 + x6) | 0; x14 ^= (sum << 7) | (sum >>> 25); sum = (x15 + x11) | 0; x3 ^= (sum << 7) | (sum >>> 25);
      sum = (x4 + x0) | 0; x8 ^= (sum << 9) | (sum >>> 23); sum = (x9 + x5) | 0; x13 ^= (sum << 9) | (sum >>> 23);
      sum = (x14 + x10) | 0; x2 ^= (sum << 9) | (sum >>> 23); sum = (x3 + x15) | 0; x7 ^= (sum << 9) | (sum >>> 23);
      sum = (x8 + x4) | 0; x12 ^= (sum << 13) | (sum >>> 19); sum = (x13 + x9) | 0; x1 ^= (sum << 13) | (sum >>> 19);
      sum = (x2 + x14) | 0; x6 ^= (sum << 13) | (sum >>> 19); sum = (x7 + x3) | 0; x11 ^= (sum << 13) | (sum >>> 19);
      sum = (x12 + x8) | 0; x0 ^= (sum << 18) | (sum >>> 14); sum = (x1 + x13) | 0; x5 ^= (sum << 18) | (sum >>> 14);
      sum = (x6 + x2) | 0; x10 ^= (sum << 18) | (sum >>> 14); sum = (x11 + x7) | 0; x15 ^= (sum << 18) | (sum >>> 14);
      // Rows
      sum = (x0 + x3) | 0; x1 ^= (sum << 7) | (sum >>> 25); sum = (x5 + x4) | 0; x6 ^= (sum << 7) | (sum >>> 25);
      sum = (x10 + x9) | 0; x11 ^= (sum << 7) | (sum >>> 25); sum = (x15 + x14) | 0; x12 ^= (sum << 7) | (sum >>> 25);
      sum = (x1 + x0) | 0; x2 ^= (sum << 9) | (sum >>> 23); sum = (x6 + x5) | 0; x7 ^= (sum << 9) | (sum >>> 23);
      sum = (x11 + x10) | 0; x8 ^= (sum << 9) | (sum >>> 23); sum = (x12 + x15) | 0; x13 ^= (sum << 9) | (sum >>> 23);
      sum = (x2 + x1) | 0; x3 ^= (sum << 13) | (sum >>> 19); sum = (x7 + x6) | 0; x4 ^= (sum << 13) | (sum >>> 19);
      sum = (x8 + x11) | 0; x9 ^= (sum << 13) | (sum >>> 19); sum = (x13 + x12) | 0; x14 ^= (sum << 13) | (sum >>> 19);
      sum = (x3 + x2) | 0; x0 ^= (sum << 18) | (sum >>> 14); sum = (x4 + x7) | 0; x5 ^= (sum << 18) | (sum >>> 14);
      sum = (x9 + x8) | 0; x10 ^= (sum << 18) | (sum >>> 14); sum = (x14 + x13) | 0; x15 ^= (sum << 18) | (sum >>> 14);
    }
    const out = to + 16 * (piece >> 1) + (piece & 1) * (size >> 1);
    m[out] = y0 = (x0 + y0) | 0; m[out + 1] = y1 = (x1 + y1) | 0;
    m[out + 2] = y2 = (x2 + y2) | 0; m[out + 3] = y3 = (x3 + y3) | 0;
    m[out + 4] = y4 = (x4 + y4) | 0; m[out + 5] = y5 = (x5 + y5) | 0;
    m[out + 6] = y6 = (x6 + y6) | 0; m[out + 7] = y7 = (x7 + y7) | 0;
    m[out + 8] = y8 = (x8 + y8) | 0; m[out + 9] = y9 = (x9 + y9) | 0;
    m[out + 10] = y10 = (x10 + y10) | 0; m[out + 11] = y11 = (x11 + y11) | 0;
    m[out + 12] = y12 = (x12 + y12) | 0; m[out + 13] = y13 = (x13 + y13) | 0;
    m[out + 14] = y14 = (x14 + y14) | 0; m[out + 15] = y15 = (x15 + y15) | 0;
  }
}
