import { JQUERY_UI, post, react } from './markup.js';

const size = 'style={{ display: "block", width: 24, height: 24 }}';

export default {
  'Radix Checkbox': {
    ...react(
      `import * as C from '@radix-ui/react-checkbox'`,
      `<C.Root id="w" name="news" defaultChecked ${size} /><label htmlFor="w">News</label>`,
    ),
    schema: { type: 'boolean' },
    args: { news: false },
    sends: '',
  },
  'Radix Checkboxes of one name': {
    ...react(
      `import * as C from '@radix-ui/react-checkbox'`,
      `<fieldset><legend>Fruit</legend>{fruit.map(({ value, label }) => <label key={value}><C.Root name="fruit" value={value} defaultChecked={value === 'ap'} ${size} />{label}</label>)}</fieldset>`,
    ),
    schema: { type: 'array', description: 'Fruit. Options: ap=Apple; pe=Pear; pl=Plum' },
    args: { fruit: ['Pear', 'Plum'] },
    sends: 'fruit=pe&fruit=pl',
  },
  'Radix Switch': {
    ...react(
      `import * as S from '@radix-ui/react-switch'`,
      `<label htmlFor="w">News</label><S.Root id="w" name="news" ${size}>o</S.Root>`,
    ),
    args: { news: true },
    sends: 'news=on',
    shows: ['[aria-checked=true]', 'o'],
  },
  'Radix Radio Group': {
    ...react(
      `import * as R from '@radix-ui/react-radio-group'`,
      `<R.Root name="fruit" aria-label="Fruit" defaultValue="ap">{fruit.map(({ value, label }) => <div key={value}><R.Item id={value} value={value} ${size} /><label htmlFor={value}>{label}</label></div>)}</R.Root>`,
    ),
    schema: { enum: ['ap', 'pe', 'pl'], description: 'Fruit. Options: ap=Apple; pe=Pear; pl=Plum' },
    args: { fruit: 'Plum' },
    sends: 'fruit=pl',
    refuses: [{ fruit: 'Fig' }, 'Plum'],
    shows: ['[aria-checked=true] ~ label', 'Plum'],
  },
  'Radix Slider': {
    ...react(
      `import * as S from '@radix-ui/react-slider'`,
      `<S.Root name="volume" defaultValue={[10]} style={{ position: 'relative', display: 'flex', width: 200, height: 20 }}><S.Track /><S.Thumb aria-label="Volume" ${size} /></S.Root>`,
    ),
    schema: { type: 'number', minimum: 0, maximum: 100 },
    args: { volume: 73 },
    sends: 'volume=73',
    refuses: [{ volume: 101 }, 'at most 100'],
  },
  'noUiSlider, two handles': {
    assets: ['nouislider/dist/nouislider.css'],
    ready: '.noUi-handle',
    html: post(
      '<label>Price</label><div id="w" style="margin:40px;width:300px"></div><input type="hidden" name="from"><input type="hidden" name="to">',
    ),
    app: `import { create } from 'nouislider'; const { from, to } = document.forms[0];
      create(w, { start: [20, 80], step: 10, range: { min: 0, max: 100 } }).on('update', (values) => ([from.value, to.value] = values.map(Number)));`,
    args: { from: 30, to: 60 },
    sends: 'from=30&to=60',
    refuses: [{ from: 45 }, '40 and 50'],
  },
  'MUI Slider': {
    ...react(
      `import { Slider } from '@mui/material'`,
      '<Slider name="volume" aria-label="Volume" defaultValue={10} />',
    ),
    args: { volume: 42 },
    sends: 'volume=42',
  },
  'jQuery UI slider': {
    assets: JQUERY_UI,
    ready: '.ui-slider',
    html: post('<label>Volume</label><div id="w"></div><input type="hidden" name="volume" value="10">'),
    app: `$('#w').slider({ value: 10, change: (_, { value }) => $('[name=volume]').val(value) });`,
    args: { volume: 42 },
    sends: 'volume=42',
  },
  'Headless UI Switch': {
    ...react(
      `import { Field, Label, Switch } from '@headlessui/react'`,
      `<Field><Label>News</Label><Switch name="news" checked={value} onChange={setValue} ${size} /></Field>`,
      'false',
    ),
    args: { news: true },
    sends: 'news=on',
  },
};
