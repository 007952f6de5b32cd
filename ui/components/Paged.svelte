<!-- Lays out a long list one page at a time, so that all of it can be seen and none of it can stall the screen. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  interface Props {
    items: readonly T[];
    size: number;
    /** What is being paged, for screen readers. */
    name: string;
    children: Snippet<[T, number]>;
  }
  const { items, size, name, children }: Props = $props();
  let page = $state(0);
  const pages = $derived(Math.ceil(items.length / size));
  const turn = (step: number): number => (page = (page + step + pages) % pages);
</script>

{#snippet pager()}
  <div class="pager line small">
    <strong class="grow" aria-live="polite">Part {page + 1} of {pages}</strong>
    <button type="button" class="quiet" aria-label="Previous part of {name}" onclick={() => turn(-1)}>Previous</button>
    <button type="button" class="quiet" aria-label="Next part of {name}" onclick={() => turn(1)}>Next</button>
  </div>
{/snippet}

{#if pages > 1}{@render pager()}{/if}
{#each items.slice(page * size, (page + 1) * size) as item, index (page * size + index)}
  {@render children(item, page * size + index)}
{/each}

<style>
  .pager {
    padding: 0 4px 0 10px;
    border-radius: 8px;
    background: var(--caution-soft);
    color: var(--caution);
  }
</style>
