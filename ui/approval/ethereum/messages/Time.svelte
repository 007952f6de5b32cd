<!-- A moment in Unix seconds. Contracts write "never" as a huge number. -->
<script lang="ts">
  const { seconds }: { seconds: bigint | null } = $props();

  const YEAR_10000 = 253_402_300_800n;
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
</script>

{seconds === null || seconds >= YEAR_10000 ? 'Never' : format.format(Number(seconds) * 1000)}
