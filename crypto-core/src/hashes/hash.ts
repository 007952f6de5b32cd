import { concatBytes, requireBytes } from '../bytes.ts';

export type Digest = (message: Uint8Array) => Uint8Array<ArrayBuffer>;

/** A hash function, with what HMAC needs to know about it. */
export interface Hash extends Digest {
  readonly blockLength: number;
  /** The function `message => hash(block ‖ message)`. Where it can, it absorbs the block only once. */
  readonly afterBlock: (block: Uint8Array) => Digest;
}

/** Puts the argument check in front of `digest`. */
export function defineHash(blockLength: number, digest: Digest, afterBlock?: Hash['afterBlock']): Hash {
  const checked: Digest = (message) => {
    requireBytes('message', message);
    return digest(message);
  };
  afterBlock ??= (block) => (message) => digest(concatBytes(block, message));
  return Object.assign(checked, { blockLength, afterBlock });
}

export function readInt32LE(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

export function writeInt32LE(bytes: Uint8Array, at: number, word: number): void {
  bytes[at] = word;
  bytes[at + 1] = word >> 8;
  bytes[at + 2] = word >> 16;
  bytes[at + 3] = word >> 24;
}

/** The first `length` bytes of `words`, each word written little-endian. */
export function wordsToBytesLE(words: Int32Array, length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at += 4) writeInt32LE(bytes, at, words[at >> 2]);
  return bytes;
}
