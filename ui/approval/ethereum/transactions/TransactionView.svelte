<script lang="ts">
  import type { Adjustment } from '../../../../extension/host/ethereum/transactions/checks.ts';
  import type { TransactionContent } from '../../../../extension/host/ethereum/transactions/review.ts';
  import Notice from '../../../components/Notice.svelte';
  import type { ViewProps } from '../../view.ts';
  import Details from './Details.svelte';
  import Fees from './Fees.svelte';
  import Outcome from './Outcome.svelte';
  import StepCard from './StepCard.svelte';

  const { approval, adjust }: ViewProps<TransactionContent> = $props();
  const { content, network, origin, blocked, checking } = $derived(approval);
  const change = (adjustment: Adjustment): Promise<void> => adjust(adjustment);
</script>

{#if blocked && !checking}
  <button type="button" onclick={() => change({ kind: 'retry' })}>Ask the node again</button>
{/if}

{#if content.purpose === 'cancel'}
  <Notice>
    This pays a fee to send nothing to yourself. If it is mined first, the other transaction never can be.
  </Notice>
{:else}
  {#each content.steps, index}
    <StepCard {content} {index} {network} {change} />
  {/each}
  <Outcome {content} {network} {origin} />
{/if}

{#if content.plan}<Fees plan={content.plan} {network} {change} />{/if}
<Details {content} />
