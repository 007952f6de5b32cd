import type { Carrier } from '../../outbox.ts';

export const transactionMethods = {};
export const carrier = {} as Carrier;
