<script lang="ts">
  import type { TransactionsContent } from '../../../extension/host/solana/ask.ts';
  import Notice from '../../components/Notice.svelte';
  import Paged from '../../components/Paged.svelte';
  import type { ViewProps } from '../view.ts';
  import TransactionItem from './TransactionItem.svelte';

  const { approval }: ViewProps<TransactionsContent> = $props();
  const { items, sends } = $derived(approval.content);
  const me = $derived(approval.account?.address);
</script>

{#if items.length > 1}
  <Notice>Each is simulated on its own, as if the others had not run. Some may succeed while others fail.</Notice>
{/if}
<Paged {items} size={10} name="the transactions">
  {#snippet children(item, index)}
    {#if items.length > 1}<h2>{index + 1} of {items.length}: {item.title}</h2>{/if}
    <TransactionItem {item} {me} showsBytes={approval.origin !== null} />
  {/snippet}
</Paged>
{#if !sends}<p class="muted small">The site gets your signature, and decides whether and when to send.</p>{/if}

<style>
  h2 {
    margin-top: 6px;
    color: var(--text);
    font-size: 15px;
  }
</style>
