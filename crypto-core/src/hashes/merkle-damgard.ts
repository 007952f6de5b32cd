import { defineHash, type Hash, readInt32LE, writeInt32LE } from './hash.ts';

/** What sets SHA-256, SHA-512 and RIPEMD-160 apart. They share the padding and the chaining below. */
interface Compression {
  blockLength: number;
  /** How many words the compression uses, the block's among them. */
  scheduleLength: number;
  littleEndian: boolean;
  initialState: readonly number[];
  /**
   * Gives the function that mixes the block at the start of `words` into `state`. V8 drops its bounds checks on
   * arrays that a function is bound to for good, which it cannot do for arguments.
   */
  bindCompress: (state: Int32Array, words: Int32Array) => () => void;
}

export function merkleDamgard({
  blockLength,
  scheduleLength,
  littleEndian,
  initialState,
  bindCompress,
}: Compression): Hash {
  const initial = Int32Array.from(initialState);
  // A hash runs to its end without yielding, so all calls can share these.
  const state = new Int32Array(initial.length);
  const words = new Int32Array(scheduleLength);
  const compress = bindCompress(state, words);
  const blockWords = blockLength / 4;
  const lengthWords = blockWords / 8;
  const ordered = (word: number): number => (littleEndian ? word : swapBytes(word));

  function absorb(bytes: Uint8Array, offset: number): void {
    for (let i = 0; i < blockWords; i++) words[i] = ordered(readInt32LE(bytes, offset + 4 * i));
    compress();
  }

  /** A DataView reads words faster, but making one costs as much as a short hash. */
  function absorbMany(bytes: Uint8Array, end: number): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, end);
    for (let offset = 0; offset < end; offset += blockLength) {
      for (let i = 0; i < blockWords; i++) words[i] = view.getInt32(offset + 4 * i, littleEndian);
      compress();
    }
  }

  /** The last block or two: the message from `offset` on ‖ 0x80 ‖ zeros ‖ the length in bits. */
  function absorbTail(message: Uint8Array, offset: number, bits: number): void {
    let filled = 0;
    for (; offset + 4 <= message.length; offset += 4) words[filled++] = ordered(readInt32LE(message, offset));
    let last = 0x80;
    for (let i = message.length - 1; i >= offset; i--) last = (last << 8) | message[i];
    words[filled++] = ordered(last);
    if (filled > blockWords - lengthWords) {
      while (filled < blockWords) words[filled++] = 0;
      compress();
      filled = 0;
    }
    while (filled < blockWords) words[filled++] = 0;
    words[blockWords - (littleEndian ? 2 : 1)] = bits;
    words[blockWords - (littleEndian ? 1 : 2)] = bits / 2 ** 32;
    compress();
  }

  /** Hashes `message`, going on from the state `start` that `absorbed` earlier bytes have left. */
  function finish(start: Int32Array, absorbed: number, message: Uint8Array): Uint8Array<ArrayBuffer> {
    for (let i = 0; i < state.length; i++) state[i] = start[i];
    const whole = message.length - (message.length % blockLength);
    if (whole > blockLength) absorbMany(message, whole);
    else if (whole > 0) absorb(message, 0);
    absorbTail(message, whole, 8 * (absorbed + message.length));
    const digest = new Uint8Array(4 * state.length);
    for (let i = 0; i < state.length; i++) writeInt32LE(digest, 4 * i, ordered(state[i]));
    return digest;
  }

  return defineHash(
    blockLength,
    (message) => finish(initial, 0, message),
    (block) => {
      state.set(initial);
      absorb(block, 0);
      const start = state.slice();
      return (message) => finish(start, blockLength, message);
    },
  );
}

function swapBytes(word: number): number {
  return (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);
}
