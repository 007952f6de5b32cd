import type { ChainPlugin } from '../chain.ts';
import type { Network } from '../networks.ts';

function network(name: string, rpcUrl: string, explorerUrl: string | null): Network {
  return {
    family: 'sui',
    id: `sui:${name}`,
    name: `Sui ${name}`,
    symbol: 'SUI',
    decimals: 9,
    rpcUrl,
    explorerUrl,
    rpcFrom: null,
  };
}

export const sui: ChainPlugin = {
  label: 'Sui',
  networks: [
    network('mainnet', 'https://fullnode.mainnet.sui.io', 'https://suiscan.xyz/mainnet'),
    network('testnet', 'https://fullnode.testnet.sui.io', 'https://suiscan.xyz/testnet'),
    network('localnet', 'http://127.0.0.1:9000', null),
  ],
  features: [],
  load: async () => (await import('./chain.ts')).chain,
};
