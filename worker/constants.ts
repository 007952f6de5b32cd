import type { Curve } from './api.ts';
import type { Family } from './payloads.ts';

export const MIN_PASSWORD_LENGTH = 8;

export interface DerivationPath {
  readonly id: string;
  readonly label: string;
  /** `n` stands for the account's index. */
  readonly template: string;
  readonly curve: Curve;
}

/** The first path of each family is its default. */
export const DERIVATION_PATHS: Readonly<Record<Family, readonly DerivationPath[]>> = {
  ethereum: [
    { id: 'standard', label: 'Standard', template: "m/44'/60'/0'/0/n", curve: 'secp256k1' },
    { id: 'ledger-live', label: 'Ledger Live', template: "m/44'/60'/n'/0/0", curve: 'secp256k1' },
    { id: 'ledger-legacy', label: 'Older Ledger', template: "m/44'/60'/0'/n", curve: 'secp256k1' },
  ],
  solana: [
    { id: 'standard', label: 'Standard', template: "m/44'/501'/n'/0'", curve: 'ed25519' },
    { id: 'older', label: 'Older path', template: "m/44'/501'/n'", curve: 'ed25519' },
  ],
  sui: [
    { id: 'standard', label: 'Ed25519', template: "m/44'/784'/n'/0'/0'", curve: 'ed25519' },
    { id: 'secp256k1', label: 'secp256k1', template: "m/54'/784'/n'/0/0", curve: 'secp256k1' },
    { id: 'secp256r1', label: 'secp256r1', template: "m/74'/784'/n'/0/0", curve: 'p256' },
  ],
};
