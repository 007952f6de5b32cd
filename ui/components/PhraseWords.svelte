<script lang="ts">
  const { phrase }: { phrase: string } = $props();
</script>

<ol aria-label="Words of the recovery phrase" translate="no">
  {#each phrase.split(' ') as word, index (index)}<li>{word}</li>{/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 6px;
    counter-reset: word;
  }
  li {
    padding: 8px 6px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    font-weight: 550;
    counter-increment: word;
  }
  li::before {
    content: counter(word);
    display: inline-block;
    width: 20px;
    color: var(--muted);
    font-size: 11px;
  }
</style>
