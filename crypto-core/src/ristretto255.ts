// ristretto255 (RFC 9496), a group of prime order for authors of protocols.

import { edwards25519 } from './edwards/native.ts';
import type { GroupPoint } from './edwards/point.ts';
import { createRistretto } from './edwards/ristretto.ts';

export type Point = GroupPoint<bigint>;
export const Point = /* @__PURE__ */ createRistretto(edwards25519);
