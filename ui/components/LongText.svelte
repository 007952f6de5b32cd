<!-- A stranger's text of any length. -->
<script lang="ts">
  import SafeText from './SafeText.svelte';
  import { textParts } from './text-parts.ts';
  import Paged from './Paged.svelte';

  const { text, name, mono = false }: { text: string; name: string; mono?: boolean } = $props();
  const parts = $derived(textParts(text));
</script>

<Paged items={parts} size={1} {name}>
  {#snippet children(blocks)}
    {#each blocks as block, index (index)}
      {#if typeof block === 'number'}
        <p class="blank small center">{block} blank lines</p>
      {:else}
        <p class={{ mono }}><SafeText text={block} /></p>
      {/if}
    {/each}
  {/snippet}
</Paged>
{#if text === ''}<p class="muted"><em>Empty</em></p>{/if}

<style>
  .mono {
    font-size: 11.5px;
    font-weight: 400;
    word-break: break-all;
  }
  .blank {
    border-radius: 4px;
    background: var(--caution-soft);
    color: var(--caution);
  }
</style>
