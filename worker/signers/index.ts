import type { Family, Payloads } from '../payloads.ts';
import { ethereum } from './ethereum/index.ts';
import type { Signer } from './signer.ts';
import { solana } from './solana.ts';
import { sui } from './sui.ts';

export const SIGNERS: { readonly [F in Family]: Signer<Payloads[F]> } = { ethereum, solana, sui };

export const FAMILIES = Object.keys(SIGNERS) as readonly Family[];
