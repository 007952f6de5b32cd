/** What the wallet's own pages may ask of the host. No web page can reach any of it. */
import type { Keyring, PathChoice, Phrase } from '../../worker/api.ts';
import type { Family } from '../../worker/payloads.ts';
import { ErrorCode, ProviderError } from '../errors.ts';
import type { ActivityEntry } from './activity.ts';
import type { ApprovalWindow } from './approval-window.ts';
import type { Requester } from './approvals.ts';
import type { Replacement, Transfer } from './chain.ts';
import { loadChain } from './chains.ts';
import { accountsById } from './connect.ts';
import { saveNetworkForm, type NetworkForm } from './network-form.ts';
import type { Network } from './networks.ts';
import type { Decision } from './review.ts';
import type { Settings } from './settings.ts';
import type { Token } from './tokens.ts';
import type { Wallet } from './wallet.ts';

function vaultCalls({ session, sites, settings }: Wallet) {
  /** Runs a call that adds accounts, and shows the first of the new ones. */
  async function adding(action: Parameters<typeof session.change>[0]): Promise<void> {
    const before = session.vault.state === 'unlocked' ? session.vault.keyring.accounts.length : 0;
    const { accounts }: Keyring = await session.change(action);
    await settings.update((value) => ({ ...value, accountId: accounts[before]?.id ?? value.accountId }));
  }

  return {
    generatePhrase: (): Promise<string> => session.call((worker) => worker.generatePhrase()),
    async create(phrase: Phrase, password: string, replace: boolean): Promise<void> {
      const { accounts } = await session.change((worker) => worker.create(phrase, password, { replace }));
      await sites.keepOnly(accounts);
    },
    async unlock(password: string): Promise<void> {
      await session.change((worker) => worker.unlock(password));
    },
    lock: session.lock,
    touch: session.touch,
    changePassword: (current: string, next: string): Promise<void> =>
      session.call((worker) => worker.changePassword(current, next)),
    addPhrase: (phrase: Phrase): Promise<void> => adding((worker) => worker.addPhrase(phrase)),
    previewAccounts: (choice: PathChoice, start: number, count: number): Promise<{ path: string; address: string }[]> =>
      session.call((worker) => worker.previewAccounts(choice, start, count)),
    addAccount: (choice: PathChoice, index?: number): Promise<void> =>
      adding((worker) => worker.addAccount(choice, index)),
    importKey: (family: Family, text: string): Promise<void> => adding((worker) => worker.importKey(family, text)),
    importKeystore: (json: string, password: string): Promise<void> =>
      adding((worker) => worker.importKeystore(json, password)),
    async renameAccount(id: string, name: string): Promise<void> {
      await session.change((worker) => worker.renameAccount(id, name));
    },
    exportPhrase: (id: string, password: string): Promise<Phrase> =>
      session.call((worker) => worker.exportPhrase(id, password)),
    exportKey: (id: string, password: string): Promise<string> =>
      session.call((worker) => worker.exportKey(id, password)),
    exportKeystore: (id: string, password: string): Promise<string> =>
      session.call((worker) => worker.exportKeystore(id, password)),
  };
}

function approvalCalls({ approvals, session }: Wallet, window: ApprovalWindow) {
  return {
    showing: window.showing,
    adjust: approvals.adjust,
    async approve(id: string, decision: Decision): Promise<void> {
      if (session.vault.state !== 'unlocked') throw new Error('The wallet is locked.');
      await approvals.approve(id, decision);
    },
    reject: (id: string): void => approvals.reject((approval) => approval.id === id),
    rejectAll: (): void => approvals.reject(({ origin }) => origin !== null),
    dismissFailure: approvals.dismissFailure,
  };
}

function settingsCalls(wallet: Wallet) {
  const { settings, sites, networks } = wallet;
  return {
    changeSettings: (change: Partial<Settings>): Promise<void> => settings.update((value) => ({ ...value, ...change })),
    setSiteAccounts: (origin: string, family: Family, accountIds: string[]): Promise<void> =>
      sites.setAccounts(origin, family, accountsById(wallet, accountIds)),
    setSiteNetwork: sites.setNetwork,
    saveNetwork: (family: Family, id: string | undefined, form: NetworkForm): Promise<void> =>
      saveNetworkForm(networks, family, id, form),
    forgetNetwork: networks.forget,
  };
}

/** Resolves to whether the user approved. */
async function approved(asking: Promise<void> | undefined): Promise<boolean> {
  try {
    await asking;
    return true;
  } catch (error) {
    if (error instanceof ProviderError && error.code === ErrorCode.rejected) return false;
    throw error;
  }
}

function moneyCalls(wallet: Wallet, requester: Requester) {
  return {
    balance: async (network: Network, address: string, token: Token | null): Promise<bigint> =>
      (await loadChain(network.family)).balance(network, address, token),
    resolveRecipient: async (network: Network, text: string): Promise<string> =>
      (await loadChain(network.family)).resolveRecipient(wallet, network, text),
    spendable: async (transfer: Omit<Transfer, 'amount'>): Promise<bigint> =>
      (await loadChain(transfer.network.family)).spendable(transfer),
    transfer: async (transfer: Transfer): Promise<boolean> =>
      approved((await loadChain(transfer.network.family)).transfer(wallet, requester, transfer)),
    replace: async (entry: ActivityEntry, how: Replacement): Promise<boolean> =>
      approved((await loadChain(entry.family)).replace?.(wallet, requester, entry, how)),
    followActivity: (address: string, networkId: string): Promise<void> =>
      wallet.outbox.follow((entry) => entry.address === address && entry.networkId === networkId),
    async addToken(network: Network, address: string): Promise<void> {
      const token = await (await loadChain(network.family)).readToken?.(network, address);
      if (token) await wallet.tokens.add(token);
    },
    removeToken: wallet.tokens.remove,
  };
}

export type ScreenCalls = ReturnType<typeof vaultCalls> &
  ReturnType<typeof approvalCalls> &
  ReturnType<typeof settingsCalls> &
  ReturnType<typeof moneyCalls>;

export function screenCalls(wallet: Wallet, window: ApprovalWindow, requester: Requester): ScreenCalls {
  return {
    ...vaultCalls(wallet),
    ...approvalCalls(wallet, window),
    ...settingsCalls(wallet),
    ...moneyCalls(wallet, requester),
  };
}
