import { pbkdf2 } from '../hashes/pbkdf2.ts';
import { sha512 } from '../hashes/sha512.ts';
import { requirePhrase } from './phrase.ts';

/**
 * The 64-byte seed of BIP-39. The phrase is normalised and checked first. The passphrase is put in NFKD and otherwise
 * taken as it is: its case and its spaces count.
 */
export function phraseToSeed(phrase: string, passphrase: string = ''): Uint8Array<ArrayBuffer> {
  if (typeof passphrase !== 'string') throw new TypeError('passphrase must be a string');
  const encoder = new TextEncoder();
  const salt = encoder.encode(`mnemonic${passphrase.normalize('NFKD')}`);
  return pbkdf2(sha512, encoder.encode(requirePhrase(phrase)), salt, { iterations: 2048, length: 64 });
}
