import { expect } from '@open-wc/testing';
import { openSite } from '../support/site.js';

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
