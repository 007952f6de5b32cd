<script lang="ts">
  import Address from '../../components/Address.svelte';
  import Card from '../../components/Card.svelte';
  import Icon from '../../components/Icon.svelte';
  import { host } from '../../host.svelte.ts';
  import { go } from '../../route.svelte.ts';
  import { selection } from '../../selection.ts';
  import type { Task } from '../../task.svelte.ts';
  import Balance from './Balance.svelte';

  const { task }: { task: Task } = $props();
  const { tokens, network } = $derived(selection());
</script>

{#each tokens as token (token.address)}
  <Card>
    <div>
      <div class="line">
        <strong class="grow"><Balance {token} /></strong>
        <button
          type="button"
          class="quiet"
          aria-label="Hide {token.symbol}"
          onclick={() => task.run(() => host.removeToken(token))}
        >
          <Icon name="close" size={14} />
        </button>
      </div>
      <div class="muted"><Address address={token.address} /></div>
    </div>
  </Card>
{:else}
  <p class="muted center">You watch no tokens on {network.name}.</p>
{/each}
<button type="button" class="quiet" onclick={() => go('add-token')}>
  <Icon name="plus" size={14} /> Watch a token
</button>
