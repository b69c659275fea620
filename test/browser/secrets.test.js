import { expect } from '@open-wc/testing';
import { layout, openSite, redirect, until } from '../support/site.js';

const reading = (html) =>
  openSite(
    `<div id="it">${html}</div><webmcp-tool name="look" description="Reads" read="#it"></webmcp-tool>`,
  );

describe('what counts as a secret on a page', () => {
  const field = (attributes = '') => `<input name="f3" value="7391" ${attributes}>`;
  const secret = {
    'its label': `<label>CVC ${field()}</label>`,
    'a label with a hint': `<label for="a">Security code (3 digits) *</label>${field('id="a"')}`,
    'its placeholder': field('placeholder="Your password"'),
    'the dots that it is drawn with': field('style="-webkit-text-security:disc"'),
    'its Hide button': `${field()}<button aria-label="Hide password"></button>`,
    'the name of a key': '<input name="x-api-key" value="7391">',
  };
  for (const [sign, html] of Object.entries(secret)) {
    it(`knows a field by ${sign}`, async () => {
      const { text } = await (await reading(html)).call('look');
      expect(text).to.include('[hidden]').and.not.include('7391');
    });
  }

  it('shows fields that only mention a secret', async () => {
    const labels = ['Secretary', 'Token amount', 'User name to reset your password', 'Library card number'];
    const site = await reading(labels.map((label) => `<label>${label} ${field()}</label>`).join(''));
    expect((await site.call('look')).text.match(/7391/g)).to.have.length(labels.length);
  });

  it('remembers a password that the page shows before anything has read it', async () => {
    const site = await reading(field('type="password"'));
    site.$('input').type = 'text';
    expect((await site.call('look')).text).to.equal('[hidden]');
  });

  it('masks the secrets in a link', async () => {
    const site = await reading('<a href="https://a.test/?password=7391&page_token=p2">In</a>');
    expect((await site.call('look')).text).to.equal('[In](https://a.test/?password=[hidden]&page_token=p2)');
  });

  it('takes the secrets and tokens of a form, wherever its fields are', async () => {
    const app = `import { redactorOf } from './src/core/secrets/secret-fields.ts'; window.redactorOf = redactorOf;`;
    const site = await openSite(
      `<form id="f"><input name="elements" value="plain words"><input name="querySelectorAll">
      <input type="hidden" name="_wpnonce" value="0a1b2c3d4e"><input type="hidden" name="post" value="123456">
      <p><template shadowrootmode="open"><input type="password" value="in the shade"></template></p></form>
      <input form="f" type="password" value="open sesame">`,
      { app },
    );
    const redactor = site.window.redactorOf(site.$('#f'));
    expect(redactor.redact('plain words 123456 0a1b2c3d4e in the shade open+sesame')).to.equal(
      'plain words 123456 [hidden] [hidden] [hidden]',
    );
  });
});

describe('secrets in a call', () => {
  for (const stay of ['', 'stay']) {
    it(`are hidden where the answer repeats them, and never stored ${stay && '(stay)'}`, async () => {
      let sentBody, stored;
      const site = await openSite(
        `<webmcp-form-tool name="enter" description="Enter" include="f1 f3" autosubmit ${stay}><form method="post" action="/in">
          <input type="password" name="f1"><label>CVC <input name="f3"></label>
          <input type="hidden" name="_wpnonce" value="0a1b2c3d4e"><button>Go</button></form></webmcp-form-tool>`,
        {
          routes: {
            'POST /in': ({ body }) => {
              [sentBody, stored] = [body, JSON.stringify(sessionStorage)];
              return redirect(`/done?${body}&order=21005`);
            },
            '/done': () => layout(`<p>Order 21005 of 100 items. Received ${sentBody}</p>`),
          },
        },
      );
      const { text, url } = await site.call('enter', { f1: 'open sesame!', f3: '100' });
      const masked = 'f1=[hidden]&f3=[hidden]&_wpnonce=[hidden]';
      expect(sentBody).to.equal('f1=open+sesame%21&f3=100&_wpnonce=0a1b2c3d4e');
      expect(text).to.equal(`Order 21005 of 100 items. Received ${masked}`);
      expect(url).to.equal(`${location.origin}/done?${masked}&order=21005`);
      expect(stored).to.not.match(/sesame|0a1b2c/);
    });
  }

  it('leave the amounts that a person approves, and the numbers in the history', async () => {
    const site = await openSite('<webmcp-tool name="pay" description="Pay" confirm></webmcp-tool>');
    Object.assign(site.$('webmcp-tool'), {
      inputSchema: { properties: { token_amount: {}, token_count: {}, pwd: {} } },
      execute: () => 'order 21005',
    });
    const calling = site.call('pay', { token_amount: 250, token_count: 100, pwd: 'hunter2' });
    const { shadowRoot: dialog } = await until(() => site.$('webmcp-confirm'));
    expect([...dialog.querySelectorAll('dd')].map(({ textContent }) => textContent)).to.eql([
      '250',
      '100',
      '••••••••',
    ]);
    await site.click(dialog.querySelector('[part~=allow]'));
    await calling;
    const { arguments: kept, result } = site.window.WebMCP.getRegistry().history.at(-1);
    expect(kept).to.eql({ token_amount: 250, token_count: 100, pwd: '[hidden]' });
    expect(result.structuredContent.text).to.equal('order 21005');
  });
});
