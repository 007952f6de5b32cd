// The oblivious pseudorandom function of RFC 9497, suite ristretto255-SHA512.

import { createSuite } from './edwards/oprf-suite.ts';
import { createOprf } from './edwards/oprf.ts';
import { createVoprf } from './edwards/voprf.ts';

export type { BlindedInput, KeyPair, Oprf } from './edwards/oprf.ts';
export type { ProvenEvaluation, Voprf } from './edwards/voprf.ts';

/** The base mode: the client takes the server's answer on trust. */
export const oprf = /* @__PURE__ */ createOprf(/* @__PURE__ */ createSuite('base'));

/** The verifiable mode: the server proves which key it used. */
export const voprf = /* @__PURE__ */ createVoprf(/* @__PURE__ */ createSuite('verifiable'));
