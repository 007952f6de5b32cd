// Elliptic-curve arithmetic as a textbook gives it. Slow, and unsafe for secrets: it is what the fast paths must equal.
// It shares no code with them.

/** `null` is the point at infinity, the zero of the group. */
export type ReferencePoint = { readonly x: bigint; readonly y: bigint } | null;

export interface ReferenceCurve {
  add(first: ReferencePoint, second: ReferencePoint): ReferencePoint;
  multiply(point: ReferencePoint, scalar: bigint): ReferencePoint;
}

/** y² = x³ + ax + b modulo the prime p. The formulas do not need b. */
export function referenceCurve(p: bigint, a: bigint): ReferenceCurve {
  const mod = (value: bigint): bigint => ((value % p) + p) % p;

  /** By the extended Euclidean algorithm. */
  function divide(numerator: bigint, denominator: bigint): bigint {
    let [u, v, uFactor, vFactor] = [p, mod(denominator), 0n, 1n];
    while (v !== 0n) {
      const quotient = u / v;
      [u, v, uFactor, vFactor] = [v, u - quotient * v, vFactor, uFactor - quotient * vFactor];
    }
    return mod(numerator * uFactor);
  }

  /** The line through both points meets the curve once more. The sum is that point's mirror image. */
  function add(first: ReferencePoint, second: ReferencePoint): ReferencePoint {
    if (!first || !second) return first ?? second;
    if (first.x === second.x && first.y !== second.y) return null;
    const slope =
      first.x === second.x
        ? divide(3n * first.x * first.x + a, 2n * first.y)
        : divide(second.y - first.y, second.x - first.x);
    const x = mod(slope * slope - first.x - second.x);
    return { x, y: mod(slope * (first.x - x) - first.y) };
  }

  /** Double and add, from the scalar's top bit down. */
  function multiply(point: ReferencePoint, scalar: bigint): ReferencePoint {
    let sum: ReferencePoint = null;
    for (const bit of scalar.toString(2)) {
      sum = add(sum, sum);
      if (bit === '1') sum = add(sum, point);
    }
    return sum;
  }

  return { add, multiply };
}
