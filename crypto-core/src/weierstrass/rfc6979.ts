import { concatBytes } from '../bytes.ts';
import { createHmac } from '../hashes/hmac.ts';
import { sha256 } from '../hashes/sha256.ts';

const zeroKeyMac = /* @__PURE__ */ createHmac(sha256, /* @__PURE__ */ new Uint8Array(32));

/**
 * Nonce candidates from HMAC-SHA-256 (RFC 6979, section 3.2), one for each call, for a 256-bit order.
 * `seed` is secret key ‖ digest mod n ‖ extra entropy (section 3.6), so two digests never share a nonce, however poor
 * the extra entropy is.
 */
export function createNonces(...seed: Uint8Array[]): () => Uint8Array {
  let value: Uint8Array = new Uint8Array(32).fill(1); // step b: V
  let mac = zeroKeyMac; // step c: K
  let used = false;

  // V ‖ separator ‖ seed. It is made once, since a long array is slow to allocate.
  const input = concatBytes(new Uint8Array(33), ...seed);

  function stir(separator: number, message: Uint8Array): void {
    message.set(value);
    message[32] = separator;
    mac = createHmac(sha256, mac(message));
    value = mac(value);
  }

  stir(0, input); // steps d and e
  stir(1, input); // steps f and g
  return () => {
    if (used) stir(0, new Uint8Array(33)); // step h.3: the last candidate was refused
    used = true;
    value = mac(value); // step h.2
    return value;
  };
}
