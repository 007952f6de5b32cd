import type { Views } from '../../view.ts';
import MessageView from './MessageView.svelte';
import OrdersView from './OrdersView.svelte';
import PermitView from './PermitView.svelte';
import SignInView from './SignInView.svelte';
import TypedDataView from './TypedDataView.svelte';

export const views: Views = {
  message: MessageView,
  'sign-in': SignInView,
  'typed-data': TypedDataView,
  permit: PermitView,
  orders: OrdersView,
};
