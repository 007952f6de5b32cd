import type { Chain } from '../../chain.ts';
import { balance } from './balance.ts';

export const moneyMethods = {};
export const money = { balance } as Pick<Chain, 'balance' | 'resolveRecipient' | 'spendable' | 'transfer'>;
