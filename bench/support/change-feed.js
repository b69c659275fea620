/**
 * Runs in the page, and gives microseconds per change.
 * One change per task for half a second, so that whatever a library defers is paid for too.
 */
export async function changeFeed() {
  await new Promise((resolve) => setTimeout(resolve, 500));
  const feed = document.getElementById('feed');
  const { port1, port2 } = new MessageChannel();
  const started = performance.now();
  let count = 0;
  await new Promise((resolve) => {
    port1.onmessage = () => {
      const entry = feed.appendChild(feed.firstElementChild);
      entry.className = `seen${++count % 2}`;
      if (performance.now() - started > 500) resolve();
      else port2.postMessage(null);
    };
    port2.postMessage(null);
  });
  return ((performance.now() - started) * 1000) / count;
}
