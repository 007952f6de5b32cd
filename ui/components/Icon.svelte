<script lang="ts" module>
  const PATHS = {
    back: 'M15 5l-7 7 7 7',
    next: 'M9 5l7 7-7 7',
    down: 'M6 9l6 6 6-6',
    copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
    check: 'M5 12.5l4.5 4.5L19 7.5',
    close: 'M6 6l12 12M18 6L6 18',
    plus: 'M12 5v14M5 12h14',
    send: 'M7 17L17 7M8 7h9v9',
    receive: 'M17 7L7 17M16 17H7V8',
    lock: 'M5 11h14v9H5zM8 11V8a4 4 0 018 0v3',
    settings: 'M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6M10 14v6',
    globe: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
    warning: 'M12 4l9.5 16h-19zM12 10v4m0 3v.01',
    info: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 11v5m0-8v.01',
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  const { name, size = 18 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.9;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
