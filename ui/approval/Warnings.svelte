<script lang="ts">
  import type { Warning } from '../../extension/host/review.ts';
  import Notice from '../components/Notice.svelte';

  let { warnings, acknowledged = $bindable() }: { warnings: readonly Warning[]; acknowledged: string[] } = $props();
  const id = $props.id();
  const dangersFirst = $derived(warnings.toSorted((a, b) => a.level.localeCompare(b.level)));
</script>

{#each dangersFirst as warning, index (index)}
  <Notice level={warning.level}>
    <p id="{id}-{index}">{warning.text}</p>
    {#if warning.level === 'danger'}
      <label class="check">
        <input
          type="checkbox"
          data-action="acknowledge"
          aria-describedby="{id}-{index}"
          bind:checked={
            () => acknowledged.includes(warning.id),
            (on) =>
              (acknowledged = on ? [...acknowledged, warning.id] : acknowledged.filter((other) => other !== warning.id))
          }
        />
        I understand the risk
      </label>
    {/if}
  </Notice>
{/each}

<style>
  label {
    margin-top: 6px;
    font-weight: 600;
  }
</style>
