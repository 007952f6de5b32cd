export function installSolana(): void {}
