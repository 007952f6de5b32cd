import { concatBytes, requireBytes } from '../bytes.ts';
import type { Digest } from './hash.ts';

/**
 * 64 uniform bytes from a message and a domain tag: expand_message_xmd of RFC 9380 (section 5.3), for the case where
 * one SHA-512 digest is the whole output.
 */
export function expandMessage(sha512: Digest, message: Uint8Array, domain: Uint8Array): Uint8Array<ArrayBuffer> {
  requireBytes('message', message);
  requireBytes('domain', domain);
  if (domain.length < 1 || domain.length > 255) throw new RangeError('domain must be 1 to 255 bytes');
  const tag = concatBytes(domain, Uint8Array.of(domain.length));
  const first = sha512(concatBytes(new Uint8Array(128), message, Uint8Array.of(0, 64, 0), tag));
  return sha512(concatBytes(first, Uint8Array.of(1), tag));
}
