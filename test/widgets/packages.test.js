import { expect } from '@open-wc/testing';
import { openForm } from '../support/forms.js';
import { json, until } from '../support/site.js';
import { cases } from './cases/index.js';
import { assetTags, decoded, textShown } from './cases/markup.js';

describe('third-party widgets', () => {
  for (const [
    name,
    { html, app, assets, ready, routes, args, sends, shows, schema = {}, refuses },
  ] of Object.entries(cases)) {
    it(`works ${name}`, async function () {
      this.timeout(90_000);
      const site = await openForm(`<input id="own" value="draft">${html}`, {
        app,
        head: assetTags(assets),
        routes: { '/submit': json({ success: true }), ...routes },
      });
      await until(() => site.$(ready ?? 'form'));
      await site.click('#own');
      site.$('#own').setSelectionRange(1, 3);

      const keys = Object.keys(args);
      await until(async () => keys[0] in (await site.schema('t')).properties);
      const { properties } = await site.schema('t');
      expect(properties).to.have.all.keys(keys);
      expect(properties[keys[0]]).to.deep.include(schema);

      if (refuses) {
        const refusal = await site.call('t', refuses[0]);
        expect(refusal.status, refusal.text).to.equal('invalid');
        expect(refusal.text).to.contain(refuses[1]);
      }

      let seen;
      site.window.addEventListener(
        'submit',
        () => (seen = shows && textShown(shows[0], site.document)),
        true,
      );
      const outcome = await site.call('t', args);
      expect(outcome.status, outcome.text).to.equal('ok');
      expect(site.posts).to.have.length(1);
      const bytes = Uint8Array.from(site.posts[0].body, (byte) => byte.charCodeAt(0));
      expect(decoded(new TextDecoder().decode(bytes))).to.be.oneOf([sends].flat());
      expect(seen).to.equal(shows?.[1]);
      const { id, selectionStart, selectionEnd } = site.document.activeElement;
      expect([id, selectionStart, selectionEnd]).to.eql(['own', 1, 3]);
    });
  }
});
