// Bech32 (BIP-173) around whole bytes, as in Sui's private keys. Lower case is the one spelling.
import { requireBytes } from '../bytes.ts';
import { digitsToBytes, readDigits, regroupBits, writeDigits } from './bits.ts';

const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const GENERATORS = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
const CHECKSUM_DIGITS = 6;
const MAX_CHARACTERS = 90;

export function toBech32(prefix: string, bytes: Uint8Array): string {
  requirePrefix(prefix);
  requireBytes('bytes', bytes);
  if (prefix.length + 1 + Math.ceil((8 * bytes.length) / 5) + CHECKSUM_DIGITS > MAX_CHARACTERS) {
    throw new RangeError(`prefix and bytes must fit in ${MAX_CHARACTERS} characters of bech32`);
  }
  const digits = regroupBits(bytes, 8, 5);
  return `${prefix}1${writeDigits(ALPHABET, [...digits, ...checksum(prefix, digits)])}`;
}

export function fromBech32(text: string): { prefix: string; bytes: Uint8Array<ArrayBuffer> } {
  if (typeof text !== 'string') throw new TypeError('bech32 text must be a string');
  if (text.length > MAX_CHARACTERS) throw new RangeError(`bech32 text must be at most ${MAX_CHARACTERS} characters`);
  if (/[A-Z]/.test(text)) throw new Error('bech32 text must be in lower case');
  const separator = text.lastIndexOf('1');
  if (separator < 0) throw new Error('bech32 text has no "1" after its prefix');
  const prefix = text.slice(0, separator);
  requirePrefix(prefix);
  const digits = readDigits('bech32', ALPHABET, text, separator + 1);
  const given = digits.splice(-CHECKSUM_DIGITS);
  if (checksum(prefix, digits).some((digit, i) => digit !== given[i])) {
    throw new Error('bech32 text has a wrong checksum');
  }
  return { prefix, bytes: digitsToBytes('bech32', digits, 5) };
}

function requirePrefix(prefix: string): void {
  if (typeof prefix !== 'string' || !/^[!-@[-~]+$/.test(prefix)) {
    throw new Error('bech32 prefix must be printable ASCII without spaces or capitals');
  }
}

/** The remainder, plus 1, of the prefix's high bits ‖ 0 ‖ its low bits ‖ digits ‖ six zeros in the BCH code. */
function checksum(prefix: string, digits: number[]): number[] {
  const codes = Array.from(prefix, (character) => character.charCodeAt(0));
  const input = [...codes.map((code) => code >> 5), 0, ...codes.map((code) => code & 31), ...digits, 0, 0, 0, 0, 0, 0];
  let remainder = 1;
  for (const digit of input) {
    const top = remainder >> 25;
    remainder = ((remainder & 0x1ffffff) << 5) ^ digit;
    for (let i = 0; i < 5; i++) remainder ^= GENERATORS[i] & -((top >> i) & 1);
  }
  return regroupBits([remainder ^ 1], 30, 5);
}
