// The Agent tool block in the editor. It uses the scripts that WordPress ships, so it needs no build.
/* global wp, webmcpElementsUser */
(() => {
  const { InnerBlocks, InspectorControls, useBlockProps } = wp.blockEditor;
  const { cloneBlock, createBlock, registerBlockType, serialize } = wp.blocks;
  const { Notice, PanelBody, RadioControl, TextControl, ToggleControl } = wp.components;
  const { createElement: h, Fragment, RawHTML, useEffect } = wp.element;
  const { __ } = wp.i18n;

  const BLOCK = 'webmcp-elements/tool';
  const MAX_NAME_LENGTH = 30;
  const { mayAddTools } = webmcpElementsUser;

  /** A name that every model provider accepts, made of whatever was typed. */
  const toName = (text) =>
    text
      .split(/[\s_-]/)
      .map(wp.url.cleanForSlug)
      .join('_')
      .replace(/[^a-z\d_]/g, '')
      .replace(/^[\d_]+/, '')
      .slice(0, MAX_NAME_LENGTH);

  const kindOf = (blocks) => (/(<|\[|wp:)table/i.test(serialize(blocks)) ? 'table' : 'form');

  function useNeighbours(clientId) {
    return wp.data.useSelect((select) => {
      const editor = select('core/block-editor');
      const { name } = editor.getBlockAttributes(clientId) ?? {};
      const hasSameName = (id) =>
        id !== clientId && editor.getBlockName(id) === BLOCK && editor.getBlockAttributes(id).name === name;
      return {
        inside: editor.getBlocks(clientId),
        isNameTaken: Boolean(name) && editor.getClientIdsWithDescendants().some(hasSameName),
      };
    });
  }

  function whyNotOffered({ name, description }, { inside, isNameTaken }) {
    if (!mayAddTools) {
      return __(
        'Your role may not add tools. If you save this post, the tool is removed and its content stays.',
        'webmcp-elements',
      );
    }
    if (!inside.length) return __('Add a table or a form below.', 'webmcp-elements');
    if (!name || !description?.trim()) {
      return __('Agents are offered this once it has a name and a description.', 'webmcp-elements');
    }
    return (
      isNameTaken && __('Another tool in this post has this name. Choose a different one.', 'webmcp-elements')
    );
  }

  function Sidebar({ attributes: { kind, autosubmit }, setAttributes }) {
    return h(
      InspectorControls,
      null,
      h(
        PanelBody,
        null,
        h(RadioControl, {
          label: __('What agents do', 'webmcp-elements'),
          selected: kind,
          options: [
            { value: 'table', label: __('Read the table', 'webmcp-elements') },
            { value: 'form', label: __('Fill in the form', 'webmcp-elements') },
          ],
          onChange: (chosen) => setAttributes({ kind: chosen }),
        }),
        kind === 'form' &&
          h(ToggleControl, {
            label: __('Send without asking', 'webmcp-elements'),
            help: __(
              'Only for a form that changes nothing, such as a search. Otherwise the visitor checks the form and sends it.',
              'webmcp-elements',
            ),
            checked: Boolean(autosubmit),
            onChange: (chosen) => setAttributes({ autosubmit: chosen }),
          }),
      ),
    );
  }

  function Edit({ attributes, setAttributes, clientId }) {
    const neighbours = useNeighbours(clientId);
    const { inside } = neighbours;
    const problem = whyNotOffered(attributes, neighbours);
    // The kind follows the first content that is put in. After that it is the editor's to change.
    useEffect(() => {
      if (!inside.length) setAttributes({ kind: undefined });
      else if (!attributes.kind) setAttributes({ kind: kindOf(inside) });
    }, [inside.length]);
    const field = (key, label, help, clean = (text) => text) =>
      h(TextControl, {
        label,
        help,
        value: attributes[key] ?? '',
        disabled: !mayAddTools,
        onChange: (text) => setAttributes({ [key]: clean(text) }),
      });
    return h(
      'div',
      useBlockProps(),
      mayAddTools && h(Sidebar, { attributes, setAttributes }),
      h(
        'div',
        { className: 'webmcp-tool-block__fields' },
        h('strong', null, __('Agent tool', 'webmcp-elements')),
        field(
          'name',
          __('Tool name', 'webmcp-elements'),
          __('A few words in Latin letters, such as opening_hours.', 'webmcp-elements'),
          toName,
        ),
        field(
          'description',
          __('Tool description', 'webmcp-elements'),
          __('Say what it is for. An agent chooses tools by this.', 'webmcp-elements'),
        ),
        problem && h(Notice, { status: 'warning', isDismissible: false }, problem),
      ),
      h(InnerBlocks, { renderAppender: !inside.length && InnerBlocks.ButtonBlockAppender }),
    );
  }

  /**
   * The editor's own serialiser leaves "<" in an attribute, where WordPress's filters take it for a new tag.
   */
  function emptyElement(tag, attributes) {
    const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
    const written = Object.entries(attributes)
      .filter(([, value]) => value !== false)
      .map(([name, value]) => (value === true ? name : `${name}="${escape(value)}"`));
    return h(RawHTML, null, `<${tag} ${written.join(' ')}></${tag}>`);
  }

  /**
   * An unfinished tool is saved as disabled, so that what was typed is kept. The server expects `name` first.
   */
  function toolElement({ kind, name = '', description = '', autosubmit = false }) {
    if (!name && !description) return null;
    const common = { name, description, disabled: !(kind && name && description.trim()), optional: true };
    const target = `[data-webmcp-block='${name}']`;
    return kind === 'form'
      ? emptyElement('webmcp-form-tool', { ...common, for: target, autosubmit })
      : emptyElement('webmcp-tool', { ...common, read: target });
  }

  const wrapping = {
    type: 'block',
    blocks: ['*'],
    isMatch: (_, block) =>
      !/^core\/(paragraph|heading|list|image|quote)|^webmcp-elements\//.test(block?.name),
    __experimentalConvert: (block) =>
      createBlock(
        BLOCK,
        {},
        [block].flat().map((one) => cloneBlock(one)),
      ),
  };

  /** "Convert to blocks" and pasting would drop a typed element, so it becomes a Custom HTML block. */
  const keepingTyped = {
    type: 'raw',
    priority: 1,
    isMatch: (node) => /<webmcp-(form-)?tool\b/.test(node.outerHTML),
    transform: (node) => createBlock('core/html', { content: node.outerHTML }),
  };

  registerBlockType(BLOCK, {
    edit: Edit,
    save: ({ attributes }) => h(Fragment, null, toolElement(attributes), h(InnerBlocks.Content)),
    supports: { className: false, customClassName: false, html: false, inserter: mayAddTools },
    transforms: { from: mayAddTools ? [wrapping, keepingTyped] : [] },
  });
})();
