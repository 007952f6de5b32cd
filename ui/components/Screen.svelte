<!-- A whole screen: heading, scrolling body and footer. With `onsubmit` it is a form, run as `task`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { wallet } from '../host.svelte.ts';
  import type { Task } from '../task.svelte.ts';
  import Icon from './Icon.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    name: string;
    title: string;
    onback?: () => void;
    /** Replaces the usual header, and must hold the h1. */
    header?: Snippet;
    children?: Snippet;
    footer?: Snippet;
    task?: Task;
    onsubmit?: () => unknown;
    submitLabel?: string;
  }
  const { name, title, onback, header, children, footer, task, onsubmit, submitLabel }: Props = $props();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (onsubmit) void task?.run(onsubmit);
  }

  function focusFirst(main: HTMLElement): void {
    (main.querySelector<HTMLElement>('input[type=password], input[type=text]') ?? main.querySelector('h1'))?.focus();
  }
</script>

<main data-screen={name} aria-label={title} {@attach focusFirst}>
  <form onsubmit={submit} novalidate autocomplete="off">
    <header class="line">
      {#if header}
        {@render header()}
      {:else}
        {#if onback}
          <button type="button" class="quiet" aria-label="Back" onclick={onback}><Icon name="back" /></button>
        {/if}
        <h1 tabindex="-1">{title}</h1>
      {/if}
    </header>
    <div class="body">{@render children?.()}</div>
    {#if task?.error || submitLabel || footer}
      <footer class="stack">
        {#if task?.error}<Notice level="danger" alert>{task.error}</Notice>{/if}
        {#if task?.busy && wallet.progress !== undefined}<progress aria-label="Working" value={wallet.progress}
          ></progress>{/if}
        {#if submitLabel}<button class="primary" aria-busy={task?.busy}>
            {task?.busy ? 'Working…' : submitLabel}
          </button>{/if}
        {@render footer?.()}
      </footer>
    {/if}
  </form>
</main>

<style>
  main,
  form {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  header {
    flex: none;
    min-height: 56px;
    padding: 8px 16px;
  }
  .body {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--gap);
    padding: 4px 16px 16px;
    overflow-y: auto;
  }
  footer {
    padding: 8px 16px 16px;
  }
</style>
