<!-- A choice of one among a few. -->
<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    value: T;
    options: readonly { value: T; label: string }[];
    onchange(value: T): void;
  }
  const { label, value, options, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} checked={option.value === value} onchange={() => onchange(option.value)} />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 3px;
    border-radius: 10px;
    background: var(--sunken);
  }
  label {
    position: relative;
    flex: 1;
    padding: 5px 0;
    border-radius: 8px;
    color: var(--muted);
    font-size: 13px;
    font-weight: 600;
    text-align: center;
  }
  label:has(:checked) {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line);
    color: var(--text);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input[type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
