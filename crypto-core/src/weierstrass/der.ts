// ECDSA signatures in DER, the form that OpenSSL, X.509 and Bitcoin use:
//
//   30 length  02 length r  02 length s

import { bigIntToBytes, bytesToBigInt, concatBytes, equalBytes, requireBytes } from '../bytes.ts';
import type { Curve } from './curve.ts';
import { requireSignature } from './ecdsa.ts';
import { isNonZeroScalar } from './key-pair.ts';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const LONGEST = 72;

export function signatureToDer(curve: Curve, signature: Uint8Array): Uint8Array<ArrayBuffer> {
  const { r, s } = requireSignature(curve, signature);
  return encodePair(r, s);
}

/** Strict: it reads r and s from where they would be, and accepts only if they encode to the very same bytes. */
export function signatureFromDer(curve: Curve, der: Uint8Array): Uint8Array<ArrayBuffer> {
  requireBytes('der', der);
  if (der.length > LONGEST) throw new RangeError(`der must be at most ${LONGEST} bytes`);
  const endOfR = 4 + (der[3] ?? 0);
  const r = bytesToBigInt(der.subarray(4, endOfR));
  const s = bytesToBigInt(der.subarray(endOfR + 2));
  if (!isNonZeroScalar(curve, r) || !isNonZeroScalar(curve, s) || !equalBytes(der, encodePair(r, s))) {
    throw new RangeError('der must be a signature in strict DER, with r and s above zero and below the curve order');
  }
  return bigIntToBytes((r << 256n) | s, 64);
}

function encodePair(r: bigint, s: bigint): Uint8Array<ArrayBuffer> {
  return tagged(SEQUENCE, concatBytes(encodeInteger(r), encodeInteger(s)));
}

/** The fewest bytes that leave the top bit, the sign, clear. */
function encodeInteger(value: bigint): Uint8Array {
  return tagged(INTEGER, bigIntToBytes(value, (value.toString(2).length >> 3) + 1));
}

function tagged(tag: number, content: Uint8Array): Uint8Array<ArrayBuffer> {
  return concatBytes(Uint8Array.of(tag, content.length), content);
}
