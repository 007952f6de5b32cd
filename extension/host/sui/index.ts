import type { Chain, ChainPlugin } from '../chain.ts';

export const sui: ChainPlugin = { label: 'Sui', networks: [], features: [], load: async () => ({}) as Chain };
