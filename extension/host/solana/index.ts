import type { Chain, ChainPlugin } from '../chain.ts';

export const solana: ChainPlugin = { label: 'Solana', networks: [], features: [], load: async () => ({}) as Chain };
