import { fromHex, toHex } from '../crypto-core/src/encoding.ts';
import type { Hex } from './payloads.ts';

export function toPrefixedHex(bytes: Uint8Array): Hex {
  return `0x${toHex(bytes)}`;
}

/** Reads `0x` and whole bytes, exactly `length` of them if that is given. `name` is for the error. */
export function fromPrefixedHex(name: string, text: unknown, length?: number): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string' || !/^0x[0-9a-fA-F]*$/.test(text) || text.length % 2 !== 0) {
    throw new Error(`${name} must be 0x and an even number of hex digits.`);
  }
  const bytes = fromHex(text.slice(2));
  if (length !== undefined && bytes.length !== length) {
    throw new Error(`${name} must be ${length} bytes, not ${bytes.length}.`);
  }
  return bytes;
}

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}
