<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  interface Props {
    level?: 'danger' | 'notice' | 'info';
    /** Has screen readers announce it. */
    alert?: boolean;
    children: Snippet;
  }
  const { level = 'info', alert = false, children }: Props = $props();
</script>

<div class="box {level}" role={alert ? 'alert' : undefined}>
  <Icon name={level === 'info' ? 'info' : 'warning'} />
  <div class="grow">{@render children()}</div>
</div>

<style>
  .box {
    display: flex;
    gap: 8px;
    padding: 9px 12px;
    border-radius: var(--radius);
    font-size: 13px;
  }
  .info {
    background: var(--sunken);
    color: var(--muted);
  }
  .notice {
    background: var(--caution-soft);
    color: var(--caution);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
