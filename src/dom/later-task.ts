const laterTasks: (() => void)[] = [];
let channel: MessageChannel | undefined;

/** Unlike a timer, a message is not held back in a background tab. */
export function inLaterTask(task: () => void): void {
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= () => laterTasks.shift()!();
  laterTasks.push(task);
  channel.port2.postMessage(null);
}
