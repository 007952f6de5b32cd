<!-- A line of a list that leads somewhere. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    label: string;
    detail?: string;
    icon?: IconName;
    onclick(): void;
    children?: Snippet;
  }
  const { label, detail, icon = 'next', onclick, children }: Props = $props();
</script>

<button type="button" {onclick}>
  {@render children?.()}
  <span class="grow">
    {label}{#if detail}<span class="muted small">{detail}</span>{/if}
  </span>
  <Icon name={icon} size={16} />
</button>

<style>
  button {
    flex: none;
    gap: 10px;
    width: 100%;
    padding: 8px 12px;
    border-radius: var(--radius);
    text-align: left;
    overflow-wrap: anywhere;
  }
  .muted {
    display: block;
    font-weight: 400;
  }
</style>
