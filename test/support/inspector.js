// Drives <webmcp-inspector> as a person does: by the words on its controls, with real clicks and keys.
import { closeSites, openSite, until } from './site.js';

export const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
const nameOf = (control) =>
  squeeze(control.getAttribute('aria-label') ?? control.labels?.[0]?.textContent ?? control.textContent);

class Panel {
  constructor(site) {
    this.site = site;
  }

  get host() {
    return this.site.$('webmcp-inspector');
  }
  get root() {
    return this.host?.shadowRoot;
  }
  get focused() {
    return nameOf(this.root.activeElement);
  }

  part(name) {
    return until(() => this.root?.querySelector(`[part~=${name}]`));
  }

  /** The text of each element that has this part. */
  texts(part) {
    return [...(this.root?.querySelectorAll(`[part~=${part}]`) ?? [])].map((element) =>
      squeeze(element.textContent),
    );
  }

  /** Waits until a part shows `expected`, and gives that part's whole text. */
  async shows(expected, part = 'view') {
    const matches = (text) => (typeof expected === 'string' ? text.includes(expected) : expected.test(text));
    try {
      return await until(() => this.texts(part).find(matches));
    } catch {
      throw new Error(`No ${part} shows ${expected}: ${this.texts(part).join(' | ') || this.texts('view')}`);
    }
  }

  /** The control with this name, else the first whose name starts with it. */
  async control(name) {
    // What the page did is drawn in the next frame, and may move the control.
    await new Promise((resolve) => this.site.window.requestAnimationFrame(resolve));
    const find = () => {
      const controls = [
        ...(this.root?.querySelectorAll('button, summary, input, select, textarea') ?? []),
      ].filter((control) => !control.closest('[hidden]'));
      return (
        controls.find((control) => nameOf(control) === name) ??
        controls.find((control) => nameOf(control).startsWith(`${name} `))
      );
    };
    return until(find).catch(() =>
      Promise.reject(new Error(`No control is named ${name}: ${this.texts('view')}`)),
    );
  }

  async click(...names) {
    for (const name of names) await this.site.click(await this.control(name));
  }

  /** Types over what a field holds. In a select, the keys pick the option. */
  async fill(values) {
    for (const [name, text] of Object.entries(values)) {
      const control = await this.control(name);
      if (control.localName === 'select') control.focus();
      else await this.site.click(control).then(() => control.select());
      await (text ? this.site.type(text) : this.site.press('Backspace'));
    }
  }

  /** Presses Run and gives the text of the answer. */
  async run() {
    const before = this.root.querySelector('[role=status]').textContent;
    await this.click('Run');
    await until(() => this.root.querySelector('[role=status]').textContent !== before);
    return this.texts('result')[0];
  }

  /** What the Export button downloads. */
  async exported() {
    const { URL, HTMLAnchorElement } = this.site.window;
    let file;
    URL.createObjectURL = (blob) => ((file = blob), 'blob:export');
    HTMLAnchorElement.prototype.click = () => {};
    await this.click('Export as JSON');
    return JSON.parse(await file.text());
  }
}

afterEach(() => localStorage.clear());

/** Opens `main` with an empty log and waits for the inspector. `tools` are registered by script. */
export async function inspect(
  main = '',
  { tag = '<webmcp-inspector open></webmcp-inspector>', tools = [], ...options } = {},
) {
  closeSites();
  sessionStorage.clear();
  const site = await openSite(`${main}${tag}`, options);
  for (const tool of tools) {
    site.window.navigator.modelContext.registerTool({
      description: `About ${tool.name}`,
      execute: (input) => input,
      ...tool,
    });
  }
  const panel = new Panel(site);
  if (tag) await until(() => panel.root?.querySelector('[part]'));
  return { site, panel };
}

export const objectOf = (properties, required) => ({
  type: 'object',
  properties,
  ...(required && { required }),
});
