<script lang="ts">
  import MenuItem from '../../components/MenuItem.svelte';
  import Screen from '../../components/Screen.svelte';
  import { wallet } from '../../host.svelte.ts';
  import { go, goBack } from '../../route.svelte.ts';
  import { networksOf } from '../../selection.ts';
</script>

<Screen name="networks" title="Networks" onback={goBack}>
  {#each wallet.state.families as family (family.id)}
    <section class="stack">
      <h2>{family.label}</h2>
      {#each networksOf(family.id) as { id, name, rpcUrl } (id)}
        <MenuItem label={name} detail={new URL(rpcUrl).host} onclick={() => go('network', `${family.id} ${id}`)} />
      {/each}
      {#if family.features.includes('added-networks')}
        <MenuItem label="Add a network" icon="plus" onclick={() => go('network', family.id)} />
      {/if}
    </section>
  {/each}
</Screen>
