<!-- What the simulation says will leave, arrive and be approved, and how far it can be trusted. -->
<script lang="ts">
  import { formatAmount } from '../../../../extension/amounts.ts';
  import { isUnlimited } from '../../../../extension/host/ethereum/token-info.ts';
  import type { TransactionContent } from '../../../../extension/host/ethereum/transactions/review.ts';
  import type { Network } from '../../../../extension/host/networks.ts';
  import Address from '../../../components/Address.svelte';
  import Card from '../../../components/Card.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Row from '../../../components/Row.svelte';
  import TokenAmount from '../TokenAmount.svelte';
  import Collectible from './Collectible.svelte';

  const { content, network, origin }: { content: TransactionContent; network: Network; origin: string | null } =
    $props();
  const { simulation, tokens, steps } = $derived(content);
  const failed = $derived(simulation?.failures.some((reason) => reason !== null));
</script>

<Card title="Simulated changes, apart from the fee">
  {#if !simulation}
    <p class="muted small" role="status">Simulating…</p>
  {:else if simulation.depth === 'none'}
    <Notice level="notice">
      This could not be simulated, so nothing about its effect was checked. {simulation.problem}
    </Notice>
  {:else if simulation.depth === 'call'}
    <Notice level="notice">
      This node did not run a full simulation, so changes to your balances and approvals could not be checked.
      {steps.length > 1 ? 'Only the first step was tried, and it' : 'A trial call'}
      {failed ? 'failed' : 'did not fail'}.
    </Notice>
  {:else}
    {#each simulation.balances as { token, id, amount } (`${token} ${id}`)}
      {const [sign, size] = $derived(amount < 0n ? (['−', -amount] as const) : (['+', amount] as const))}
      <div data-change class={{ arrives: amount > 0n }}>
        {#if token === null}
          <strong>{sign}{formatAmount(size, network)}</strong>
        {:else if id === null}
          <TokenAmount address={token} info={tokens[token]} amount={size} {sign} />
        {:else}
          <Collectible address={token} info={tokens[token]} {id} count="{sign}{size}" />
        {/if}
      </div>
    {:else}
      <p class="small">Nothing leaves or arrives{failed ? ': it fails' : ''}.</p>
    {/each}
    {#each simulation.approvals as approval, index (index)}
      {const { token, spender } = $derived(approval)}
      {const revoked = $derived(
        'approved' in approval ? !approval.approved : 'amount' in approval && approval.amount === 0n,
      )}
      <div data-approval-change>
        <Row label={revoked ? 'Approval ends' : 'Approval becomes'} stacked>
          {#if 'amount' in approval}
            <TokenAmount
              address={token}
              info={tokens[token]}
              amount={approval.amount}
              unlimited={isUnlimited(approval.amount)}
            />
          {:else}
            <Collectible address={token} info={tokens[token]} id={'id' in approval ? approval.id : undefined} />
          {/if}
        </Row>
        <Row label="Spender" stacked><Address address={spender} /></Row>
      </div>
    {/each}
  {/if}
  {#if origin !== null && network.rpcFrom === origin}
    <Notice level="notice">
      This site supplied the network’s node, so the simulation rests on the site’s own word.
    </Notice>
  {/if}
</Card>

<style>
  strong {
    font-size: 16px;
    font-weight: 650;
  }
  .arrives {
    color: var(--accent);
  }
</style>
