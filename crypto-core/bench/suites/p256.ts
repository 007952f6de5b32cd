import { p256 as noble } from '@noble/curves/nist.js';
import * as curve from '../../src/p256.ts';
import type { Case } from './case.ts';
import { ecdsaCases } from './ecdsa.ts';

export const p256Cases: Case[] = ecdsaCases({ name: 'P-256', curve, noble, marks: { sign: 2, verify: 1.5 } });
