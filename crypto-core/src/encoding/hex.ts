import { requireBytes } from '../bytes.ts';

const DIGITS = '0123456789abcdef';

/** Lower-case hex, without `0x`. */
export function toHex(bytes: Uint8Array): string {
  requireBytes('bytes', bytes);
  let text = '';
  for (let i = 0; i < bytes.length; i++) text += DIGITS[bytes[i] >> 4] + DIGITS[bytes[i] & 15];
  return text;
}

/** Reads pairs of hex digits in either case. A `0x` prefix, white space and an odd length are errors. */
export function fromHex(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') throw new TypeError('hex text must be a string');
  if (text.length % 2 !== 0) throw new Error('hex text must have an even number of digits');
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = (digitAt(text, 2 * i) << 4) | digitAt(text, 2 * i + 1);
  return bytes;
}

function digitAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lowerCase = code | 0x20;
  if (lowerCase >= 0x61 && lowerCase <= 0x66) return lowerCase - 0x61 + 10;
  throw new Error(`hex text has an invalid character at position ${index + 1}`);
}
