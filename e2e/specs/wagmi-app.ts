/** A dApp on wagmi's defaults: it finds wallets by EIP-6963, and remembers its connection in localStorage. */
import * as wagmi from '@wagmi/core';
import { defineChain, http } from 'viem';
import { foundry, mainnet } from 'viem/chains';

const rpcUrl = document.querySelector('link[rel=node]').getAttribute('href');
const local = defineChain({ ...foundry, id: Number(document.title), rpcUrls: { default: { http: [rpcUrl] } } });
const config = wagmi.createConfig({
  chains: [mainnet, local],
  transports: { [mainnet.id]: http(rpcUrl), [local.id]: http(rpcUrl) },
});

Object.assign(window, {
  app: {
    connect: () => wagmi.connect(config, { connector: config.connectors.find(({ name }) => name === 'Hedgerow') }),
    switchChain: (chainId) => wagmi.switchChain(config, { chainId }).then(({ id }) => id),
    signMessage: (message) => wagmi.signMessage(config, { message }),
    disconnect: () => wagmi.disconnect(config),
    account() {
      const { status, address, chainId } = wagmi.getAccount(config);
      return { status, address, chainId };
    },
    reconnected: wagmi.reconnect(config),
  },
});
