<!-- A labelled input. Secrets take `type="password"`: browsers write other fields to disk to restore a session. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
    hint?: string;
    /** Goes beside the input. */
    children?: Snippet;
  }
  let { label, value = $bindable(), hint, type = 'text', children, ...rest }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <div class="line">
    <input
      {id}
      {type}
      bind:value
      autocomplete="off"
      spellcheck="false"
      aria-describedby={hint && `${id}-hint`}
      {...rest}
    />
    {@render children?.()}
  </div>
  {#if hint}<p id="{id}-hint" class="muted small">{hint}</p>{/if}
</div>

<style>
  label {
    display: block;
    margin-bottom: 4px;
    font-size: 13px;
    font-weight: 600;
  }
  p {
    margin-top: 4px;
  }
</style>
