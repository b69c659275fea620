import { JQUERY, labelled, post } from './markup.js';

const textarea = post(labelled('Body', '<textarea id="w" name="body">Old text</textarea>'));
/** For an editor whose page copies the text into a hidden input only when the form is submitted. */
const bare = post(
  '<label>Body</label><div id="w" style="min-height:150px"></div><input type="hidden" name="body">',
);
const onSubmit = (read) => `document.forms[0].onsubmit = ({ target }) => void (target.body.value = ${read});`;
const up = `document.body.classList.add('up')`;

const PROSE = 'Fish & <chips>\nSecond line';
/** Where the browser and not the editor breaks the line, engines differ. */
const prose = (selector, ...bodies) => ({
  ready: selector,
  args: { body: PROSE },
  sends: bodies.map((body) => `body=${body}`),
  shows: [selector, 'Fish & <chips> Second line'],
});
const CODE = 'if (a) {\n    b("x");\n\n}\n';
const code = (ready) => ({ ready, args: { body: CODE }, sends: `body=${CODE}` });
const FIRST = 'Fish &amp; &lt;chips&gt;';

export default {
  TinyMCE: {
    ...prose('iframe', `<p>${FIRST}</p>\n<p>Second line</p>`, `<p>${FIRST}<br>Second line</p>`),
    ready: '.up',
    assets: ['tinymce/tinymce.min.js'],
    html: textarea,
    app: `tinymce.init({ selector: '#w', license_key: 'gpl' }).then(() => ${up});`,
  },
  Quill: {
    ...prose('.ql-editor', `<p>${FIRST}</p><p>Second line</p>`),
    assets: ['quill/dist/quill.js', 'quill/dist/quill.snow.css'],
    html: bare,
    app: `const quill = new Quill('#w', { theme: 'snow' }); quill.setText('Old text'); ${onSubmit('quill.root.innerHTML')}`,
  },
  'Quill, given HTML': {
    assets: ['quill/dist/quill.js', 'quill/dist/quill.snow.css'],
    ready: '.ql-editor',
    html: bare,
    app: `const quill = new Quill('#w', { theme: 'snow' }); quill.setText('Old text'); ${onSubmit('quill.root.innerHTML')}`,
    args: { body: '<p>Old <strong>text</strong></p>' },
    sends: 'body=<p>Old <strong>text</strong></p>',
  },
  Trix: {
    ...prose('trix-editor[contenteditable]', `<div>${FIRST}<br>Second line</div>`),
    assets: ['trix/dist/trix.umd.min.js', 'trix/dist/trix.css'],
    html: post(
      labelled(
        'Body',
        '<input type="hidden" id="x" name="body" value="Old text"><trix-editor id="w" input="x"></trix-editor>',
      ),
    ),
  },
  Tiptap: {
    ...prose('.tiptap', `<p>${FIRST}</p><p>Second line</p>`),
    html: bare,
    app: `import { Editor } from '@tiptap/core'; import Kit from '@tiptap/starter-kit'; const editor = new Editor({ element: w, extensions: [Kit], content: '<p>Old text</p>' }); ${onSubmit('editor.getHTML()')}`,
  },
  Lexical: {
    ...prose('#w[data-lexical-editor]', 'Fish & <chips>\n\nSecond line'),
    html: bare,
    app: `import { createEditor, $getRoot, $createParagraphNode, $createTextNode } from 'lexical'; import { registerRichText } from '@lexical/rich-text';
      const editor = createEditor({}); w.contentEditable = true; editor.setRootElement(w); registerRichText(editor);
      editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode('Old text')))); ${onSubmit('editor.getEditorState().read(() => $getRoot().getTextContent())')}`,
  },
  'CKEditor 5': {
    ...prose('.ck-content', `<p>${FIRST}<br>Second line</p>`),
    assets: ['ckeditor5/dist/browser/ckeditor5.umd.js', 'ckeditor5/dist/browser/ckeditor5.css'],
    html: textarea,
    app: `const { ClassicEditor, Essentials, Paragraph, Bold, Heading } = CKEDITOR; ClassicEditor.create(w, { licenseKey: 'GPL', plugins: [Essentials, Paragraph, Bold, Heading], toolbar: ['heading', 'bold'] });`,
  },
  Summernote: {
    ...prose('.note-editable', `<p>${FIRST}</p><p>Second line</p>&files=`, `${FIRST}<br>Second line&files=`),
    assets: [JQUERY, 'summernote/dist/summernote-lite.js', 'summernote/dist/summernote-lite.css'],
    html: textarea.replace('Old text', '<p>Old text</p>'),
    app: `$('#w').summernote();`,
  },
  'CodeMirror 5': {
    ...code('.CodeMirror'),
    assets: ['codemirror5/lib/codemirror.js', 'codemirror5/lib/codemirror.css'],
    html: textarea,
    app: 'CodeMirror.fromTextArea(w);',
  },
  'CodeMirror 6': {
    ...code('.cm-content'),
    html: bare,
    app: `import { EditorView, basicSetup } from 'codemirror'; const view = new EditorView({ parent: w, doc: 'Old text', extensions: basicSetup }); ${onSubmit('view.state.doc.toString()')}`,
  },
  Monaco: {
    ...code('.up'),
    assets: ['monaco-editor/min/vs/loader.js'],
    html: bare,
    app: `window.require.config({ paths: { vs: '/test/widgets/node_modules/monaco-editor/min/vs' } });
      window.require(['vs/editor/editor.main'], () => { const editor = monaco.editor.create(w, { value: 'Old text' }); ${onSubmit('editor.getValue()')} ${up}; });`,
  },
  Ace: {
    ...code('.ace_line'),
    assets: ['ace-builds/src-min-noconflict/ace.js'],
    html: bare,
    app: `const editor = ace.edit(w); editor.setValue('Old text'); ${onSubmit('editor.getValue()')}`,
  },
  EasyMDE: {
    ...code('.CodeMirror'),
    assets: ['easymde/dist/easymde.min.js', 'easymde/dist/easymde.min.css'],
    html: textarea,
    app: 'new EasyMDE({ element: w, autoDownloadFontAwesome: false, spellChecker: false });',
  },
};
