<!-- A colour that helps to tell accounts apart. It proves nothing about an address. -->
<script lang="ts">
  const { address, size = 28 }: { address: string; size?: number } = $props();
  const hue = $derived([...address].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 359, 0));
</script>

<span style:--hue={hue} style:width="{size}px" style:height="{size}px"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    border-radius: 50% 50% 50% 18%;
    background: linear-gradient(135deg, oklch(0.8 0.12 var(--hue)), oklch(0.52 0.12 calc(var(--hue) + 60)));
  }
</style>
