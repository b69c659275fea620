/** Makes `derive` run once for each text. The rows of a list repeat their captions, names and addresses. */
export function remembering<Result>(derive: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    // Kept for one go only, since a result may depend on the page's address.
    if (!known.size) queueMicrotask(() => known.clear());
    if (!known.has(text)) known.set(text, derive(text));
    return known.get(text)!;
  };
}
