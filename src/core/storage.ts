/** Uses `sessionStorage`, or gives nothing where it is blocked or full. What we keep there is a convenience. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
