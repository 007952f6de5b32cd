<!-- A label and its value, side by side, or one over the other where the value is long. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, stacked = false, children }: { label: string; stacked?: boolean; children: Snippet } = $props();
</script>

<div class={['row', { stacked }]}>
  <span class="muted">{label}</span>
  <div class="value">{@render children()}</div>
</div>

<style>
  .row {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1px 12px;
    font-size: 13px;
  }
  span {
    flex: none;
    max-width: 55%;
  }
  .value {
    min-width: 0;
    font-weight: 500;
    text-align: right;
  }
  .stacked {
    flex-direction: column;
    align-items: stretch;
  }
  .stacked span {
    max-width: none;
  }
  .stacked .value {
    text-align: left;
  }
</style>
