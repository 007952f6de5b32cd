import { fromHex, toHex } from '../../../crypto-core/src/encoding.ts';
import { blake2b256 } from '../../../crypto-core/src/hashes.ts';
import type { Hex } from '../../../worker/payloads.ts';
import type { ChainPlugin } from '../chain.ts';
import type { Network } from '../networks.ts';
import type { SiteAccount } from '../sites.ts';

function network(id: string, name: string, rpcUrl: string, explorerUrl: string | null): Network {
  return { family: 'sui', id, name, symbol: 'SUI', decimals: 9, rpcUrl, explorerUrl, rpcFrom: null };
}

/** dApp Kit reads a key as its scheme's flag and then its bytes. The address is the hash of just that. */
function publicKeyOf({ address, publicKey }: SiteAccount): Hex {
  const flagged = ['00', '01', '02'].map((flag) => flag + publicKey.slice(2));
  return `0x${flagged.find((key) => `0x${toHex(blake2b256(fromHex(key)))}` === address)}`;
}

export const sui: ChainPlugin = {
  label: 'Sui',
  networks: [
    network('sui:mainnet', 'Sui', 'https://fullnode.mainnet.sui.io', 'https://suiscan.xyz/mainnet'),
    network('sui:testnet', 'Sui Testnet', 'https://fullnode.testnet.sui.io', 'https://suiscan.xyz/testnet'),
    network('sui:localnet', 'Sui Localnet', 'http://127.0.0.1:9000', null),
  ],
  features: [],
  publicKeyOf,
  load: async () => (await import('./sui-chain.ts')).chain,
};
