<!-- Raw data, one click away. It is laid out only once opened, as it may be long. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import SafeText from './SafeText.svelte';

  interface Props {
    label?: string;
    text?: string;
    expanded?: boolean;
    children?: Snippet;
  }
  const { label = 'Raw data', text, expanded = false, children }: Props = $props();
  let open = $derived(expanded);
</script>

<details bind:open>
  <summary>{label}</summary>
  {#if open}
    <div class="stack">
      {@render children?.()}
      {#if text !== undefined}<p class="mono"><SafeText {text} /></p>{/if}
    </div>
  {/if}
</details>

<style>
  div {
    margin-top: 4px;
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  p {
    font-size: 11.5px;
    word-break: break-all;
  }
</style>
