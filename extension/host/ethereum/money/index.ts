import type { Chain } from '../../chain.ts';

export const moneyMethods = {};
export const money = {} as Pick<Chain, 'balance' | 'resolveRecipient' | 'spendable' | 'transfer'>;
