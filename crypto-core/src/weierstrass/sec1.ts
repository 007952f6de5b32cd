// Points as bytes (SEC 1, section 2.3): 02 or 03 ‖ x, where the prefix gives the parity of y, or 04 ‖ x ‖ y.

import { bigIntToBytes, bytesToBigInt, isBytes, requireBytes, requireOnlyOption } from '../bytes.ts';
import { mod } from '../math/field.ts';
import type { Affine } from './coordinates.ts';
import type { Curve } from './curve.ts';

export interface EncodingOptions {
  /** 33 bytes (the default), or 65. */
  readonly compressed?: boolean;
}

export function encodePoint({ x, y }: Affine, options: EncodingOptions = {}): Uint8Array<ArrayBuffer> {
  requireOnlyOption(options, 'compressed');
  const { compressed = true } = options;
  if (typeof compressed !== 'boolean') throw new TypeError('compressed must be true or false');
  const bytes = new Uint8Array(compressed ? 33 : 65);
  bytes[0] = compressed ? 2 + Number(y & 1n) : 4;
  bytes.set(bigIntToBytes(x, 32), 1);
  if (!compressed) bytes.set(bigIntToBytes(y, 32), 33);
  return bytes;
}

/** The point, or null for anything but the canonical encoding of a finite point of this curve. */
export function decodePoint(curve: Curve, bytes: Uint8Array): Affine | null {
  if (!isBytes(bytes)) return null;
  const prefix = bytes[0];
  if (bytes.length === 33 && (prefix === 2 || prefix === 3)) {
    return pointFromX(curve, bytesToBigInt(bytes.subarray(1)), prefix === 3);
  }
  if (bytes.length !== 65 || prefix !== 4) return null;
  const point = { x: bytesToBigInt(bytes.subarray(1, 33)), y: bytesToBigInt(bytes.subarray(33)) };
  return isOnCurve(curve, point) ? point : null;
}

/** Like `decodePoint`, but throws an error that names the argument. */
export function requirePoint(curve: Curve, name: string, bytes: Uint8Array): Affine {
  requireBytes(name, bytes);
  const point = decodePoint(curve, bytes);
  if (!point) throw new RangeError(`${name} must be a point of the curve, as 33 or 65 bytes of SEC 1`);
  return point;
}

/** The point with this x and this parity of y, if there is one. */
export function pointFromX(curve: Curve, x: bigint, oddY: boolean): Affine | null {
  const { modulus } = curve.field;
  const root = mod(curve.rootCandidate(ySquared(curve, x)), modulus);
  const point = { x, y: ((root & 1n) === 1n) === oddY ? root : modulus - root };
  return isOnCurve(curve, point) ? point : null;
}

export function isOnCurve(curve: Curve, { x, y }: Affine): boolean {
  const { modulus } = curve.field;
  return x >= 0n && x < modulus && y >= 0n && y < modulus && (y * y) % modulus === ySquared(curve, x);
}

function ySquared({ field, a, b }: Curve, x: bigint): bigint {
  return mod((x * x + a) * x + b, field.modulus);
}
