<script lang="ts">
  import type { NetworkContent } from '../../../extension/host/ethereum/network-methods.ts';
  import Card from '../../components/Card.svelte';
  import Row from '../../components/Row.svelte';
  import type { ViewProps } from '../view.ts';

  const { approval, adjust }: ViewProps<NetworkContent> = $props();
  const { proposed, known, useProposed } = $derived(approval.content);
  const network = $derived(known ?? proposed);
</script>

<Card>
  <Row label="Name">{network.name}</Row>
  <Row label="Chain id">{BigInt(network.id)}</Row>
  <Row label="Coin">{network.symbol}</Row>
  <Row label={known ? 'Your node' : 'Node'} stacked><span class="mono">{network.rpcUrl}</span></Row>
  {#if network.explorerUrl}<Row label="Explorer" stacked><span class="mono">{network.explorerUrl}</span></Row>{/if}
</Card>

{#if !known}
  <p class="muted small">
    Hedgerow contacts this node only once you agree, and checks that it serves this chain. The site then moves to it.
  </p>
{:else if new URL(known.rpcUrl).href !== proposed.rpcUrl}
  <Card>
    <p>You already have this network. The site offers another node for it; yours stays unless you say so.</p>
    <p class="mono">{proposed.rpcUrl}</p>
    <label class="check">
      <input type="checkbox" checked={useProposed} onchange={() => adjust(!useProposed)} />
      Replace my node with the site’s
    </label>
  </Card>
{/if}
