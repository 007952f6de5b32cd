export function installSui(): void {}
