// Points for authors of protocols. Ed25519 and ristretto255 share this type, and differ in encoding and equality.

import { requireBytes } from '../bytes.ts';
import { createBlinds } from '../math/blinds.ts';
import { compress, decompress } from './compress.ts';
import type { Curve } from './curve.ts';
import { equalPoints, type Extended } from './extended.ts';
import { sumVartime } from './multiply-vartime.ts';
import { multiply, multiplyBase } from './multiply.ts';

/** An immutable point. Scalars are integers from 0 to `Point.ORDER` - 1. */
export interface GroupPoint<Int> {
  /** Whether this is the identity, the zero of the group. */
  isZero(): boolean;
  /** Whether this is a multiple of the base point. Every ristretto255 element is. */
  isTorsionFree(): boolean;
  equals(other: GroupPoint<Int>): boolean;
  add(other: GroupPoint<Int>): GroupPoint<Int>;
  subtract(other: GroupPoint<Int>): GroupPoint<Int>;
  negate(): GroupPoint<Int>;
  /** For a secret scalar, with every safeguard. */
  multiply(scalar: Int): GroupPoint<Int>;
  /** Faster, for a public scalar only. */
  multiplyVartime(scalar: Int): GroupPoint<Int>;
  toBytes(): Uint8Array<ArrayBuffer>;
}

export interface PointFactory<Int> {
  readonly BASE: GroupPoint<Int>;
  readonly ZERO: GroupPoint<Int>;
  /** L, the prime order of the base point. */
  readonly ORDER: Int;
  /** Throws unless the bytes are the canonical encoding of a point. */
  fromBytes(bytes: Uint8Array): GroupPoint<Int>;
}

interface Representation<Int> {
  encode(curve: Curve<Int>, point: Extended<Int>): Uint8Array<ArrayBuffer>;
  decode(curve: Curve<Int>, bytes: Uint8Array): Extended<Int> | null;
  equal(curve: Curve<Int>, a: Extended<Int>, b: Extended<Int>): boolean;
}

/** Each call makes a class of its own, so points of different groups cannot be mixed. */
export function createPoints<Int>(
  curve: Curve<Int>,
  { encode, decode, equal }: Representation<Int>,
): { factory: PointFactory<Int>; wrap: (point: Extended<Int>) => GroupPoint<Int> } {
  const { group, scalars } = curve;

  function requireScalar(scalar: Int): void {
    if (!curve.arithmetic.isInteger(scalar)) throw new TypeError('scalar must be a big integer, like Point.ORDER');
    if (!scalars.isCanonical(scalar)) throw new RangeError('scalar must be at least zero and below Point.ORDER');
  }

  class Point implements GroupPoint<Int> {
    readonly #point: Extended<Int>;

    constructor(point: Extended<Int>) {
      this.#point = point;
    }

    static #unwrap(other: GroupPoint<Int>): Extended<Int> {
      if (other instanceof Point) return other.#point;
      throw new TypeError('other must be a Point of the same group');
    }

    isZero(): boolean {
      return equal(curve, this.#point, group.identity);
    }

    isTorsionFree(): boolean {
      return new Point(sumVartime(curve, scalars.zero, [{ scalar: scalars.modulus, point: this.#point }])).isZero();
    }

    equals(other: GroupPoint<Int>): boolean {
      return equal(curve, this.#point, Point.#unwrap(other));
    }

    add(other: GroupPoint<Int>): Point {
      return new Point(group.add(this.#point, Point.#unwrap(other)));
    }

    subtract(other: GroupPoint<Int>): Point {
      return new Point(group.add(this.#point, group.negate(Point.#unwrap(other))));
    }

    negate(): Point {
      return new Point(group.negate(this.#point));
    }

    multiply(scalar: Int): Point {
      requireScalar(scalar);
      const point = this.#point;
      const blinds = createBlinds([scalars.toBytes(scalar), curve.field.toBytes(point.y)]);
      return new Point(
        point === curve.base ? multiplyBase(curve, scalar, blinds) : multiply(curve, point, scalar, blinds),
      );
    }

    multiplyVartime(scalar: Int): Point {
      requireScalar(scalar);
      const point = this.#point;
      return new Point(
        point === curve.base ? sumVartime(curve, scalar, []) : sumVartime(curve, scalars.zero, [{ scalar, point }]),
      );
    }

    toBytes(): Uint8Array<ArrayBuffer> {
      return encode(curve, this.#point);
    }
  }

  const wrap = (point: Extended<Int>): Point => new Point(point);
  function fromBytes(bytes: Uint8Array): Point {
    requireBytes('bytes', bytes, 32);
    const point = decode(curve, bytes);
    if (!point) throw new RangeError('bytes must be the canonical encoding of a point');
    return wrap(point);
  }
  return {
    factory: Object.freeze({ BASE: wrap(curve.base), ZERO: wrap(group.identity), ORDER: scalars.modulus, fromBytes }),
    wrap,
  };
}

/** All 8L points of the curve, in the encoding of RFC 8032. */
export function createEdwardsPoints<Int>(curve: Curve<Int>): PointFactory<Int> {
  return createPoints(curve, {
    encode: ({ field }, point) => compress(curve, point, createBlinds([field.toBytes(point.z)])),
    decode: decompress,
    equal: ({ field }, a, b) => equalPoints(field, a, b),
  }).factory;
}
