// Base64 (RFC 4648, section 4), with padding. Unlike `atob`, the decoder takes one spelling of each value.
import { requireBytes } from '../bytes.ts';
import { digitsToBytes, readDigits, regroupBits, writeDigits } from './bits.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

export function toBase64(bytes: Uint8Array): string {
  requireBytes('bytes', bytes);
  return writeDigits(ALPHABET, regroupBits(bytes, 8, 6)).padEnd(4 * Math.ceil(bytes.length / 3), '=');
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') throw new TypeError('base64 text must be a string');
  const digits = readDigits('base64', ALPHABET, text.replace(/==?$/, ''));
  if (text.length % 4 !== 0) throw new Error('base64 text must be padded to a multiple of 4 characters');
  return digitsToBytes('base64', digits, 6);
}
