import type { Views } from '../view.ts';
import TransactionView from './TransactionView.svelte';

export const views: Views = { transaction: TransactionView };
