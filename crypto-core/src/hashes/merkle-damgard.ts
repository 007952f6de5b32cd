import { defineHash, type Hash } from './hash.ts';

/** What sets SHA-256, SHA-512 and RIPEMD-160 apart. They share the padding and the chaining below. */
interface Compression {
  blockLength: number;
  littleEndian: boolean;
  initialState: readonly number[];
  /** Mixes the block that starts at `bytes[offset]` into `state`. */
  compress: (state: Int32Array, bytes: Uint8Array, offset: number) => void;
}

export function merkleDamgard({ blockLength, littleEndian, initialState, compress }: Compression): Hash {
  const initial = Int32Array.from(initialState);
  // A hash runs to its end without yielding, so all calls can share these.
  const state = new Int32Array(initial.length);
  const tail = new Uint8Array(2 * blockLength);
  const lengthField = blockLength / 8;
  const byteOrder = littleEndian ? 0 : 3;

  /** Hashes `message`, going on from the state `start` that `absorbed` earlier bytes have left. */
  function finish(start: Int32Array, absorbed: number, message: Uint8Array): Uint8Array<ArrayBuffer> {
    for (let i = 0; i < state.length; i++) state[i] = start[i];
    const rest = message.length % blockLength;
    const whole = message.length - rest;
    for (let offset = 0; offset < whole; offset += blockLength) compress(state, message, offset);

    // rest of the message ‖ 0x80 ‖ zeros ‖ length in bits, which makes one block or two
    tail.fill(0);
    for (let i = 0; i < rest; i++) tail[i] = message[whole + i];
    tail[rest] = 0x80;
    const end = rest < blockLength - lengthField ? blockLength : 2 * blockLength;
    for (let i = 0, bits = 8 * (absorbed + message.length); bits > 0; i++, bits = Math.floor(bits / 256)) {
      tail[littleEndian ? end - lengthField + i : end - 1 - i] = bits;
    }
    for (let offset = 0; offset < end; offset += blockLength) compress(state, tail, offset);

    const digest = new Uint8Array(4 * state.length);
    for (let i = 0; i < digest.length; i++) digest[i ^ byteOrder] = state[i >> 2] >> (8 * (i & 3));
    return digest;
  }

  return defineHash(
    blockLength,
    (message) => finish(initial, 0, message),
    (block) => {
      const start = initial.slice();
      compress(start, block, 0);
      return (message) => finish(start, blockLength, message);
    },
  );
}
