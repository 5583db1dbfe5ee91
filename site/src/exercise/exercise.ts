export function mountCode(): void {}
