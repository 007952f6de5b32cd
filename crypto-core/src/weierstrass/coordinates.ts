// Three ways to write a point of y² = x³ + ax + b. The two with a z put off division, the costliest operation,
// until the end. Their coordinates are reduced in the sense of `Field.reduce`.

/** The point (x, y), with both in [0, p). It cannot be the point at infinity, which is `null` where it may occur. */
export interface Affine {
  readonly x: bigint;
  readonly y: bigint;
}

/** The point (x/z, y/z), or infinity if z ≡ 0. Used with secrets. */
export interface Projective extends Affine {
  readonly z: bigint;
}

/** The point (x/z², y/z³), or infinity if z is exactly 0. Used with public values. */
export interface Jacobian extends Affine {
  readonly z: bigint;
}

/** The point with z = 1, which reads the same in both systems. */
export function lift({ x, y }: Affine): Projective & Jacobian {
  return { x, y, z: 1n };
}

export function negate(modulus: bigint, { x, y }: Affine): Affine {
  return { x, y: modulus - y };
}
