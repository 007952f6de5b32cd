import type { Curve } from './curve.ts';
import { absolute, type Field } from './field.ts';

/**
 * The even square root of u / v, with no inversion (RFC 9496, section 4.2). If there is none, `root` is that of
 * √-1 · u / v. It takes the same steps on every input.
 *
 *   candidate = u·v³ · (u·v⁷)^((p - 5) / 8)        v · candidate² is u, -u, or ±√-1 · u
 */
export function sqrtRatio<Int>({ field, sqrtMinusOne }: Curve<Int>, u: Int, v: Int): { isSquare: boolean; root: Int } {
  const { mul, equal } = field;
  const v2 = mul(v, v);
  const uv3 = mul(mul(u, v), v2);
  const candidate = mul(uv3, raise(field, mul(uv3, mul(v2, v2))));
  const check = mul(v, mul(candidate, candidate));
  const minusU = field.neg(u);
  const isRight = equal(check, u);
  const isFlipped = equal(check, minusU);
  const isFlippedAndTurned = equal(check, mul(minusU, sqrtMinusOne));
  const turned = mul(candidate, sqrtMinusOne);
  return {
    isSquare: isRight || isFlipped,
    root: absolute(field, isFlipped || isFlippedAndTurned ? turned : candidate),
  };
}

/** x^((p - 5) / 8) = x^(2^252 - 3). In binary that exponent is 250 ones, then 01. `onesN` is x^(2^N - 1). */
function raise<Int>({ mul, mulLoose }: Field<Int>, x: Int): Int {
  const append = (high: Int, bits: number, low: Int): Int => {
    // A loose square doubles the excess length, so every fourth is reduced in full.
    for (let i = 1; i <= bits; i++) high = i % 4 === 0 ? mul(high, high) : mulLoose(high, high);
    return mul(high, low);
  };
  const ones2 = append(x, 1, x);
  const ones5 = append(append(ones2, 2, ones2), 1, x);
  const ones10 = append(ones5, 5, ones5);
  const ones20 = append(ones10, 10, ones10);
  const ones50 = append(append(ones20, 20, ones20), 10, ones10);
  const ones100 = append(ones50, 50, ones50);
  const ones250 = append(append(ones100, 100, ones100), 50, ones50);
  return append(ones250, 2, x);
}
