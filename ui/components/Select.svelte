<script lang="ts" generics="T extends string | number">
  interface Props {
    label: string;
    value: T;
    options: readonly { value: T; label: string }[];
    onchange(value: T): void;
  }
  const { label, value, options, onchange }: Props = $props();
  const id = $props.id();
</script>

<div class="stack">
  <label for={id}>{label}</label>
  <select {id} bind:value={() => value, onchange}>
    {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
  </select>
</div>

<style>
  div {
    gap: 4px;
  }
  label {
    font-size: 13px;
    font-weight: 600;
  }
</style>
