import { defineConfig } from 'vitest/config';

/**
 * Bundled once, since each test file would load their thousands of modules anew. List every part of viem that is
 * used: one left out gets a second copy of viem's error classes.
 */
const BUNDLED = ['ethers', 'viem', 'viem/accounts', 'viem/actions', 'viem/chains', 'viem/ens', 'viem/siwe'];

export default defineConfig({
  test: {
    include: ['{crypto-core,worker,extension,ui}/**/*.test.ts'],
    pool: 'threads',
    maxWorkers: '100%',
    deps: { optimizer: { ssr: { enabled: true, include: BUNDLED } } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
