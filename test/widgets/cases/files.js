import { post, react } from './markup.js';

const file = (key) => ({
  args: { [key]: { name: 'a.txt', type: 'text/plain', base64: 'aGk=' } },
  sends: `${key}=a.txt:hi`,
});
const MULTIPART = 'enctype="multipart/form-data"';
const sendFile = (read) => `document.forms[0].onformdata = ({ formData }) => formData.set('file', ${read});`;

export default {
  Dropzone: {
    ...file('file'),
    assets: ['dropzone/dist/dropzone.css'],
    ready: '.dz-message',
    html: post('<div class="dropzone" id="w"></div>', MULTIPART),
    app: `import { Dropzone } from 'dropzone'; const zone = new Dropzone(w, { url: '/upload', autoProcessQueue: false, acceptedFiles: '.txt' }); ${sendFile('zone.getAcceptedFiles()[0]')}`,
    refuses: [{ file: { name: 'a.exe', base64: 'aGk=' } }, 'files of this type'],
    shows: ['.dz-preview:not(.dz-error) .dz-filename', 'a.txt'],
  },
  FilePond: {
    ...file('paper'),
    assets: ['filepond/dist/filepond.css'],
    ready: '.filepond--drop-label',
    html: post('<input type="file" id="w" name="paper">', MULTIPART),
    app: `import { create } from 'filepond'; create(w, { storeAsFile: true, credits: false });`,
  },
  'react-dropzone': {
    ...file('file'),
    ...react(
      `import Zone from 'react-dropzone'`,
      `<Zone multiple={false} onDrop={([file]) => { setValue(file); document.forms[0].enctype = 'multipart/form-data'; ${sendFile('file')} }}>
        {({ getRootProps, getInputProps }) => <div {...getRootProps()}><input {...getInputProps()} /><p>Drag a file here</p><b>{value?.name}</b></div>}</Zone>`,
    ),
    shows: ['b', 'a.txt'],
  },
};
