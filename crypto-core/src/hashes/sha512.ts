// SHA-512 (FIPS 180-4). A 64-bit word is a pair of 32-bit halves, high then low: `ah` and `al` are the word a.
import { merkleDamgard } from './merkle-damgard.ts';

/** The first 64 fractional bits of the cube roots of the first 80 primes. */
const ROUND_CONSTANTS = /* @__PURE__ */ new Int32Array([
  0x428a2f98, 0xd728ae22, 0x71374491, 0x23ef65cd, 0xb5c0fbcf, 0xec4d3b2f, 0xe9b5dba5, 0x8189dbbc, 0x3956c25b,
  0xf348b538, 0x59f111f1, 0xb605d019, 0x923f82a4, 0xaf194f9b, 0xab1c5ed5, 0xda6d8118, 0xd807aa98, 0xa3030242,
  0x12835b01, 0x45706fbe, 0x243185be, 0x4ee4b28c, 0x550c7dc3, 0xd5ffb4e2, 0x72be5d74, 0xf27b896f, 0x80deb1fe,
  0x3b1696b1, 0x9bdc06a7, 0x25c71235, 0xc19bf174, 0xcf692694, 0xe49b69c1, 0x9ef14ad2, 0xefbe4786, 0x384f25e3,
  0x0fc19dc6, 0x8b8cd5b5, 0x240ca1cc, 0x77ac9c65, 0x2de92c6f, 0x592b0275, 0x4a7484aa, 0x6ea6e483, 0x5cb0a9dc,
  0xbd41fbd4, 0x76f988da, 0x831153b5, 0x983e5152, 0xee66dfab, 0xa831c66d, 0x2db43210, 0xb00327c8, 0x98fb213f,
  0xbf597fc7, 0xbeef0ee4, 0xc6e00bf3, 0x3da88fc2, 0xd5a79147, 0x930aa725, 0x06ca6351, 0xe003826f, 0x14292967,
  0x0a0e6e70, 0x27b70a85, 0x46d22ffc, 0x2e1b2138, 0x5c26c926, 0x4d2c6dfc, 0x5ac42aed, 0x53380d13, 0x9d95b3df,
  0x650a7354, 0x8baf63de, 0x766a0abb, 0x3c77b2a8, 0x81c2c92e, 0x47edaee6, 0x92722c85, 0x1482353b, 0xa2bfe8a1,
  0x4cf10364, 0xa81a664b, 0xbc423001, 0xc24b8b70, 0xd0f89791, 0xc76c51a3, 0x0654be30, 0xd192e819, 0xd6ef5218,
  0xd6990624, 0x5565a910, 0xf40e3585, 0x5771202a, 0x106aa070, 0x32bbd1b8, 0x19a4c116, 0xb8d2d0c8, 0x1e376c08,
  0x5141ab53, 0x2748774c, 0xdf8eeb99, 0x34b0bcb5, 0xe19b48a8, 0x391c0cb3, 0xc5c95a63, 0x4ed8aa4a, 0xe3418acb,
  0x5b9cca4f, 0x7763e373, 0x682e6ff3, 0xd6b2b8a3, 0x748f82ee, 0x5defb2fc, 0x78a5636f, 0x43172f60, 0x84c87814,
  0xa1f0ab72, 0x8cc70208, 0x1a6439ec, 0x90befffa, 0x23631e28, 0xa4506ceb, 0xde82bde9, 0xbef9a3f7, 0xb2c67915,
  0xc67178f2, 0xe372532b, 0xca273ece, 0xea26619c, 0xd186b8c7, 0x21c0c207, 0xeada7dd6, 0xcde0eb1e, 0xf57d4f7f,
  0xee6ed178, 0x06f067aa, 0x72176fba, 0x0a637dc5, 0xa2c898a6, 0x113f9804, 0xbef90dae, 0x1b710b35, 0x131c471b,
  0x28db77f5, 0x23047d84, 0x32caab7b, 0x40c72493, 0x3c9ebe0a, 0x15c9bebc, 0x431d67c4, 0x9c100d4c, 0x4cc5d4be,
  0xcb3e42b6, 0x597f299c, 0xfc657e2a, 0x5fcb6fab, 0x3ad6faec, 0x6c44198c, 0x4a475817,
]);

/**
 * The carry out of a sum of up to 16 low halves, from `sum` (cut to 32 bits) and `tops`, the sum of each term's
 * `>>> 4`. That falls short of the true sum's `>>> 4` by less than 16, which the rounding makes up for.
 */
function carry(tops: number, sum: number): number {
  return (tops - (sum >>> 4) + 15) >>> 28;
}

function addWord(state: Int32Array, index: number, high: number, low: number): void {
  const sum = (state[index + 1] + low) | 0;
  state[index] += high + carry((state[index + 1] >>> 4) + (low >>> 4), sum);
  state[index + 1] = sum;
}

/**
 * To rotate a word, each half is rotated alone, which is one instruction. The bits that should have crossed to the
 * other half are then put right, in both halves alike, by a shift of high ^ low.
 */
// prettier-ignore
function bindCompress(state: Int32Array, w: Int32Array): () => void {
  const k = ROUND_CONSTANTS;
  return () => {
    // W[t] = σ1(W[t-2]) + W[t-7] + σ0(W[t-15]) + W[t-16]
    for (let i = 32; i < 160; i += 2) {
      const xh = w[i - 30], xl = w[i - 29], yh = w[i - 4], yl = w[i - 3];
      // σ0 rotates by 1 and 8 and shifts by 7; σ1 rotates by 19 and 61 and shifts by 6.
      const s0h = ((xh >>> 1) | (xl << 31)) ^ ((xh >>> 8) | (xl << 24)) ^ (xh >>> 7);
      const s0l = ((xl >>> 1) | (xh << 31)) ^ ((xl >>> 8) | (xh << 24)) ^ ((xl >>> 7) | (xh << 25));
      const s1h = ((yh >>> 19) | (yl << 13)) ^ ((yl >>> 29) | (yh << 3)) ^ (yh >>> 6);
      const s1l = ((yl >>> 19) | (yh << 13)) ^ ((yh >>> 29) | (yl << 3)) ^ ((yl >>> 6) | (yh << 26));
      const low = (s0l + s1l + w[i - 13] + w[i - 31]) | 0;
      const tops = (s0l >>> 4) + (s1l >>> 4) + (w[i - 13] >>> 4) + (w[i - 31] >>> 4);
      w[i] = (s0h + s1h + w[i - 14] + w[i - 32] + carry(tops, low)) | 0;
      w[i + 1] = low;
    }

    let ah = state[0], al = state[1], bh = state[2], bl = state[3];
    let ch = state[4], cl = state[5], dh = state[6], dl = state[7];
    let eh = state[8], el = state[9], fh = state[10], fl = state[11];
    let gh = state[12], gl = state[13], hh = state[14], hl = state[15];
    for (let i = 0; i < 160; i += 2) {
      // T1 = h + Σ1(e) + Ch(e, f, g) + K[t] + W[t], where Σ1 rotates by 14, 18 and 41
      const ex = eh ^ el, eCrossed = (ex << 18) ^ (ex << 14) ^ (ex << 23);
      const s1h = ((eh >>> 14) | (eh << 18)) ^ ((eh >>> 18) | (eh << 14)) ^ ((el >>> 9) | (el << 23)) ^ eCrossed;
      const s1l = ((el >>> 14) | (el << 18)) ^ ((el >>> 18) | (el << 14)) ^ ((eh >>> 9) | (eh << 23)) ^ eCrossed;
      const choiceH = gh ^ (eh & (fh ^ gh)), choiceL = gl ^ (el & (fl ^ gl));
      const kl = k[i + 1], wl = w[i + 1];
      const t1h = (hh + s1h + choiceH + k[i] + w[i]) | 0;
      const t1l = (hl + s1l + choiceL + kl + wl) | 0;
      const t1Tops = (hl >>> 4) + (s1l >>> 4) + (choiceL >>> 4) + (kl >>> 4) + (wl >>> 4);

      // T2 = Σ0(a) + Maj(a, b, c), where Σ0 rotates by 28, 34 and 39
      const ax = ah ^ al, aCrossed = (ax << 4) ^ (ax << 30) ^ (ax << 25);
      const s0h = ((ah >>> 28) | (ah << 4)) ^ ((al >>> 2) | (al << 30)) ^ ((al >>> 7) | (al << 25)) ^ aCrossed;
      const s0l = ((al >>> 28) | (al << 4)) ^ ((ah >>> 2) | (ah << 30)) ^ ((ah >>> 7) | (ah << 25)) ^ aCrossed;
      const majorityH = (ah & bh) | (ch & (ah | bh)), majorityL = (al & bl) | (cl & (al | bl));

      // Each word moves down one place, with e = d + T1 and a = T1 + T2.
      hh = gh; hl = gl; gh = fh; gl = fl; fh = eh; fl = el;
      el = (dl + t1l) | 0;
      eh = (dh + t1h + carry((t1Tops + (dl >>> 4)) | 0, el)) | 0;
      dh = ch; dl = cl; ch = bh; cl = bl; bh = ah; bl = al;
      al = (t1l + s0l + majorityL) | 0;
      ah = (t1h + s0h + majorityH + carry((t1Tops + (s0l >>> 4) + (majorityL >>> 4)) | 0, al)) | 0;
    }
    addWord(state, 0, ah, al);
    addWord(state, 2, bh, bl);
    addWord(state, 4, ch, cl);
    addWord(state, 6, dh, dl);
    addWord(state, 8, eh, el);
    addWord(state, 10, fh, fl);
    addWord(state, 12, gh, gl);
    addWord(state, 14, hh, hl);
  };
}

export const sha512 = /* @__PURE__ */ merkleDamgard({
  blockLength: 128,
  scheduleLength: 160,
  littleEndian: false,
  // The first 64 fractional bits of the square roots of the first 8 primes.
  initialState: [
    0x6a09e667, 0xf3bcc908, 0xbb67ae85, 0x84caa73b, 0x3c6ef372, 0xfe94f82b, 0xa54ff53a, 0x5f1d36f1, 0x510e527f,
    0xade682d1, 0x9b05688c, 0x2b3e6c1f, 0x1f83d9ab, 0xfb41bd6b, 0x5be0cd19, 0x137e2179,
  ],
  bindCompress,
});
