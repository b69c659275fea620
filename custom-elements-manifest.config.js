import { writeFileSync } from 'node:fs';
import { getAllComponents, getComponentDetailsTemplate } from '@wc-toolkit/cem-utilities';

const isPublic = ({ name, kind, privacy = 'public', static: isStatic }) =>
  kind === 'field' && !isStatic && privacy === 'public' && !name.startsWith('#');

/** Leaves the elements with their public members. The base classes have given them theirs by now. */
const publicSurface = {
  name: 'public-surface',
  packageLinkPhase({ customElementsManifest: manifest }) {
    manifest.modules = manifest.modules
      .filter(({ declarations }) => declarations.some(({ tagName }) => tagName))
      .sort((a, b) => a.path.localeCompare(b.path, 'en'));
    for (const module of manifest.modules) {
      const element = module.declarations.find(({ tagName }) => tagName);
      module.declarations = [element];
      module.exports = module.exports.filter(({ name }) => name === element.name);
      element.members = element.members.filter(isPublic);
      for (const each of [element, ...element.members, ...element.attributes]) {
        each.description &&= each.description.replaceAll('\n', ' ');
      }
    }
  },
};

const elementReference = {
  name: 'element-reference',
  packageLinkPhase({ customElementsManifest: manifest }) {
    const tidy = (text) =>
      text
        .trim()
        .replace(/^#+ (.*)\n\n.*\n/gm, '### $1\n')
        .replace(/\/`undefined`| \| undefined| \(default: `undefined`\)/g, '')
        .replace(/ *\n {2}- Type: (.*)/g, ' ($1)');
    const elements = getAllComponents(structuredClone(manifest));
    // The many `text-*` attributes go last, after those that every author needs.
    const isWording = ({ name }) => Number(name.startsWith('text-'));
    for (const { attributes } of elements) attributes.sort((one, other) => isWording(one) - isWording(other));
    const sections = elements.map(
      (element) => `## \`<${element.tagName}>\`\n\n${tidy(getComponentDetailsTemplate(element))}\n`,
    );
    writeFileSync(
      'docs/elements.md',
      `# Element reference\n\nGenerated from \`custom-elements.json\` by \`npm run manifest\`.\n\n${sections.join('\n')}`,
    );
  },
};

export default {
  globs: ['src/elements/*.ts', 'src/elements/inspector/inspector-element.ts'],
  litelement: true,
  packagejson: false,
  plugins: [publicSurface, elementReference],
};
