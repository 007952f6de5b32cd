<!-- The fields of a struct or the items of an array, in the order that they are signed. -->
<script lang="ts">
  import type { TypedData, TypedStruct, TypedValue } from '../../../../worker/payloads.ts';
  import Address from '../../../components/Address.svelte';
  import SafeText from '../../../components/SafeText.svelte';
  import { lineCount } from './line-count.ts';
  import LongText from '../../../components/LongText.svelte';
  import Paged from '../../../components/Paged.svelte';
  import Tree from './Tree.svelte';

  interface Props {
    types: TypedData['types'];
    type: string;
    value: TypedValue;
    /** Shows this one field alone. */
    only?: string;
    depth?: number;
  }
  const { types, type, value, only, depth = 0 }: Props = $props();

  const PAGE_SIZE = 32;
  /** In anything longer, a branch starts folded unless it is within its share of a page. */
  const MOST_UNFOLDED_LINES = 400;
  /** Deeper levels would be squeezed off the screen. */
  const MOST_INDENTS = 8;

  const entries = $derived(
    Array.isArray(value)
      ? value.map((item, index) => ({ name: `${index + 1}`, type: type.slice(0, type.lastIndexOf('[')), item }))
      : types[type]
          .filter(({ name }) => (only ?? name) === name)
          .map((field) => ({ ...field, item: (value as TypedStruct)[field.name] })),
  );
  const unfolded = $derived(lineCount(value) <= MOST_UNFOLDED_LINES);
  const toggled = $state<Record<number, boolean>>({});
  const isOpen = (index: number): boolean =>
    toggled[index] ?? (unfolded || lineCount(entries[index].item) <= MOST_UNFOLDED_LINES / PAGE_SIZE);
</script>

<Paged items={entries} size={PAGE_SIZE} name="the list">
  {#snippet children({ name, type, item }, index)}
    {#if typeof item === 'object'}
      <details open={isOpen(index)} ontoggle={(event) => (toggled[index] = event.currentTarget.open)}>
        <summary>
          <SafeText text={name} /> · {#if Array.isArray(item)}{item.length}
            {item.length === 1 ? 'item' : 'items'}{:else}<SafeText text={type} />{/if}
        </summary>
        {#if isOpen(index)}
          <div class={['stack', { indented: depth < MOST_INDENTS }]}>
            <Tree {types} {type} value={item} depth={depth + 1} />
          </div>
        {/if}
      </details>
    {:else}
      <div class="field">
        <span class="muted"><SafeText text={name} /></span>
        <div class="value">
          {#if type === 'address'}
            <Address address={item as string} />
          {:else if typeof item === 'string'}
            <LongText text={item} {name} mono={type !== 'string'} />
          {:else}
            {item}
          {/if}
        </div>
      </div>
    {/if}
  {/snippet}
</Paged>
{#if entries.length === 0}<p class="muted small"><em>Empty</em></p>{/if}

<style>
  .field {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 1px 12px;
    font-size: 13px;
  }
  .value {
    min-width: 0;
    font-weight: 500;
  }
  summary {
    padding: 0;
  }
  .stack {
    gap: 6px;
    margin-top: 6px;
  }
  .indented {
    margin-left: 3px;
    padding-left: 8px;
    border-left: 1px solid var(--line);
  }
</style>
