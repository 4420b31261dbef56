// A browser may forbid storage, and the page then simply forgets.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`lanedoku.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`lanedoku.${key}`, value);
  } catch {
    return;
  }
}
