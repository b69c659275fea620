export interface Status {
  state: 'off' | 'connecting' | 'waiting' | 'refused' | 'connected';
  port: number;
}

const sentences: Record<Status['state'], (port: number) => string> = {
  off: () => 'Off. No agent can reach this browser through the extension.',
  connecting: (port) => `Looking for the relay at 127.0.0.1:${port}…`,
  waiting: (port) =>
    `No relay answers at 127.0.0.1:${port}. Start your MCP client; the extension keeps trying.`,
  refused: (port) =>
    `The token does not match that of the program at 127.0.0.1:${port}. Run “webmcp-elements token” and enter it again.`,
  connected: (port) => `Connected to the relay at 127.0.0.1:${port}.`,
};

export async function publishStatus(status: Status): Promise<void> {
  await chrome.storage.session.set({ status });
  await chrome.action.setBadgeText({ text: status.state === 'connected' ? 'on' : '' });
}

/** Keeps an element of the popup or the options page up to date. */
export function showStatus(element: HTMLElement): void {
  const refresh = async (): Promise<void> => {
    const { status } = await chrome.storage.session.get<{ status?: Status }>('status');
    element.dataset.state = status?.state;
    element.textContent = status ? sentences[status.state](status.port) : '';
  };
  chrome.storage.session.onChanged.addListener(() => void refresh());
  void refresh();
}

/** Wakes the worker and has it dial now, unless it is connected with the present settings. */
export const askToConnect = (): Promise<void> => chrome.runtime.sendMessage('connect');
