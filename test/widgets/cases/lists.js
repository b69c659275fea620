import { FRUIT, fruit, fruitSelect, JQUERY, JQUERY_UI, labelled, post, react, vue } from './markup.js';

const SELECT2 = [JQUERY, 'select2/dist/js/select2.min.js', 'select2/dist/css/select2.css'];
const search = (shape) => ({
  '/find': ({ query }) => ({
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(
      shape(FRUIT.filter(({ label }) => label.toLowerCase().includes((query.q ?? '').toLowerCase()))),
    ),
  }),
});
const plum = { args: { fruit: 'Plum' }, sends: 'fruit=pl', refuses: [{ fruit: 'Plums' }, 'Plum'] };
const pearAndPlum = { args: { fruit: ['Pear', 'Plum'] }, sends: 'fruit=pe&fruit=pl' };
const known = { schema: { type: 'string', enum: ['ap', 'pe', 'pl'] } };
const label = '<label htmlFor="w">Fruit</label>';

export default {
  'react-select': {
    ...plum,
    ...react(
      `import Select from 'react-select'`,
      `${label}<Select inputId="w" name="fruit" options={fruit} defaultValue={fruit[0]} />`,
    ),
    shows: ['[class*=singleValue]', 'Plum'],
  },
  'react-select, several': {
    ...pearAndPlum,
    ...react(
      `import Select from 'react-select'`,
      `${label}<Select isMulti inputId="w" name="fruit" options={fruit} defaultValue={fruit.slice(0, 2)} />`,
    ),
    schema: { type: 'array' },
    shows: ['[class*=multiValue]', 'Pear|Plum'],
  },
  'react-select, several from none': {
    ...pearAndPlum,
    ...react(
      `import Select from 'react-select'`,
      `${label}<Select isMulti inputId="w" name="fruit" options={fruit} />`,
    ),
    shows: ['[class*=multiValue]', 'Pear|Plum'],
  },
  'react-select, fetched': {
    ...plum,
    ...react(
      `import Select from 'react-select/async'`,
      `${label}<Select inputId="w" name="fruit" loadOptions={async (q) => (await fetch('/find?q=' + q)).json()} />`,
    ),
    routes: search((found) => found),
    shows: ['[class*=singleValue]', 'Plum'],
  },
  'react-select, creating': {
    ...react(
      `import Select from 'react-select/creatable'`,
      `${label}<Select isMulti inputId="w" name="fruit" options={fruit} />`,
    ),
    args: { fruit: ['Pear', 'Fig'] },
    sends: 'fruit=pe&fruit=Fig',
  },
  Select2: {
    ...plum,
    ...known,
    assets: SELECT2,
    ready: '.select2',
    html: post(fruitSelect('', 'ap')),
    app: `$('#w').select2();`,
    shows: ['.select2-selection__rendered', 'Plum'],
  },
  'Select2, several': {
    ...pearAndPlum,
    assets: SELECT2,
    ready: '.select2',
    html: post(fruitSelect('multiple', 'ap', 'pe')),
    app: `$('#w').select2();`,
    shows: ['.select2-selection__choice', 'Pear|Plum'],
  },
  'Select2, fetched': {
    ...plum,
    assets: SELECT2,
    ready: '.select2',
    html: post(labelled('Fruit', '<select id="w" name="fruit" style="width:300px"></select>')),
    app: `$('#w').select2({ minimumInputLength: 2, ajax: { url: '/find', delay: 200 } });`,
    routes: search((found) => ({ results: found.map(({ value, label }) => ({ id: value, text: label })) })),
    shows: ['.select2-selection__rendered', 'Plum'],
    delayMs: 200,
  },
  'Tom Select': {
    ...plum,
    assets: ['tom-select/dist/css/tom-select.css'],
    ready: '.ts-control',
    html: post(fruitSelect('', 'ap')),
    app: `import TomSelect from 'tom-select'; new TomSelect('#w');`,
    shows: ['.ts-control .item', 'Plum'],
  },
  'Tom Select, several': {
    ...pearAndPlum,
    assets: ['tom-select/dist/css/tom-select.css'],
    ready: '.ts-control',
    html: post(fruitSelect('multiple', 'ap', 'pe')),
    app: `import TomSelect from 'tom-select'; new TomSelect('#w');`,
    shows: ['.ts-control .item', 'Pear|Plum'],
  },
  'Tom Select, tags': {
    assets: ['tom-select/dist/css/tom-select.css'],
    ready: '.ts-control',
    html: post(labelled('Tags', '<input id="w" name="tags" value="old,kept">')),
    app: `import TomSelect from 'tom-select'; new TomSelect('#w', { create: true });`,
    args: { tags: ['kept', 'new'] },
    sends: 'tags=kept,new',
  },
  'Radix Select': {
    ...plum,
    ...known,
    ...react(
      `import * as S from '@radix-ui/react-select'`,
      `${label}<S.Root name="fruit"><S.Trigger id="w"><S.Value placeholder="Choose" /></S.Trigger><S.Portal><S.Content><S.Viewport>
        {fruit.map((each) => <S.Item key={each.value} value={each.value}><S.ItemText>{each.label}</S.ItemText></S.Item>)}
      </S.Viewport></S.Content></S.Portal></S.Root>`,
    ),
    shows: ['#w', 'Plum'],
  },
  'MUI Select, several': {
    ...react(
      `import { FormControl, InputLabel, MenuItem, Select } from '@mui/material'`,
      `<FormControl><InputLabel id="l">Fruit</InputLabel><Select multiple labelId="l" name="fruit" defaultValue={['ap', 'pe']}>
        {fruit.map((each) => <MenuItem key={each.value} value={each.value}>{each.label}</MenuItem>)}</Select></FormControl>`,
    ),
    args: pearAndPlum.args,
    sends: 'fruit=pe,pl',
    shows: ['[role=combobox]', 'Pear, Plum'],
  },
  'MUI Autocomplete': {
    ...plum,
    ...react(
      `import { Autocomplete, TextField } from '@mui/material'`,
      `<Autocomplete options={fruit} value={value} onChange={(_, option) => setValue(option)} renderInput={(props) => <TextField {...props} label="Fruit" />} />
      <input type="hidden" name="fruit" value={value?.value ?? ''} />`,
    ),
    shows: ['[role=combobox]', 'Plum'],
  },
  'jQuery UI autocomplete': {
    ...plum,
    assets: JQUERY_UI,
    ready: '.ui-autocomplete-input',
    html: post(labelled('Fruit', '<input id="w" name="fruit"><input type="hidden" name="fruit_id">')),
    app: `$('#w').autocomplete({ source: ${fruit}.map(({ value, label }) => ({ id: value, label })), select: (_, { item }) => void $('[name=fruit_id]').val(item.id) });`,
    sends: 'fruit=Plum&fruit_id=pl',
    delayMs: 300,
  },
  Tagify: {
    assets: ['@yaireo/tagify/dist/tagify.css'],
    ready: '.tagify__tag',
    html: post(labelled('Tags', '<input id="w" name="tags" value="old,kept">')),
    app: `import Tagify from '@yaireo/tagify'; new Tagify(w);`,
    schema: { type: 'array' },
    args: { tags: ['kept', 'new one'] },
    sends: 'tags=[{"value":"kept"},{"value":"new one"}]',
    shows: ['.tagify__tag-text', 'kept|new one'],
  },
  'Choices.js': {
    ...plum,
    assets: ['choices.js/public/assets/styles/choices.css'],
    ready: '.choices',
    html: post(fruitSelect('', 'ap')),
    app: `import Choices from 'choices.js'; new Choices(w);`,
    shows: ['.choices__list--single', 'Plum'],
  },
  'Choices.js, several': {
    ...pearAndPlum,
    assets: ['choices.js/public/assets/styles/choices.css'],
    ready: '.choices',
    html: post(fruitSelect('multiple', 'ap', 'pe')),
    app: `import Choices from 'choices.js'; new Choices(w, { removeItemButton: true });`,
  },
  Chosen: {
    ...plum,
    ...known,
    assets: [JQUERY, 'chosen-js/chosen.jquery.js', 'chosen-js/chosen.css'],
    ready: '.chosen-container',
    html: post(fruitSelect('', 'ap')),
    app: `$('#w').chosen();`,
    shows: ['.chosen-single', 'Plum'],
  },
  'Slim Select': {
    ...plum,
    assets: ['slim-select/dist/slimselect.css'],
    ready: '.ss-main',
    html: post(fruitSelect('', 'ap')),
    app: `import SlimSelect from 'slim-select'; new SlimSelect({ select: '#w' });`,
    shows: ['.ss-single', 'Plum'],
  },
  'GOV.UK accessible autocomplete': {
    ...plum,
    assets: [
      'accessible-autocomplete/dist/accessible-autocomplete.min.js',
      'accessible-autocomplete/dist/accessible-autocomplete.min.css',
    ],
    ready: '.autocomplete__input',
    html: post(fruitSelect('', 'ap')),
    app: `accessibleAutocomplete.enhanceSelectElement({ selectElement: w });`,
    sends: 'fruit=pl',
    shows: ['.autocomplete__input', 'Plum'],
  },
  Awesomplete: {
    assets: ['awesomplete/awesomplete.js', 'awesomplete/awesomplete.css'],
    ready: '.awesomplete',
    html: post(labelled('Fruit', '<input id="w" name="fruit">')),
    app: `new Awesomplete(w, { list: ['Apple', 'Pear'] });`,
    args: { fruit: 'Fig' },
    sends: 'fruit=Fig',
  },
  'Headless UI Listbox': {
    ...plum,
    ...react(
      `import { Field, Label, Listbox, ListboxButton, ListboxOption, ListboxOptions } from '@headlessui/react'`,
      `<Field><Label>Fruit</Label><Listbox name="fruit" value={value} onChange={setValue}><ListboxButton id="w">{fruit.find((each) => each.value === value).label}</ListboxButton>
        <ListboxOptions anchor="bottom">{fruit.map((each) => <ListboxOption key={each.value} value={each.value}>{each.label}</ListboxOption>)}</ListboxOptions></Listbox></Field>`,
      `'ap'`,
    ),
    shows: ['#w', 'Plum'],
  },
  'React Aria ComboBox': {
    ...plum,
    ...react(
      `import { Button, ComboBox, Input, Label, ListBox, ListBoxItem, Popover } from 'react-aria-components'`,
      `<ComboBox name="fruit"><Label>Fruit</Label><div><Input /><Button>v</Button></div><Popover><ListBox>{fruit.map((each) => <ListBoxItem key={each.value} id={each.value}>{each.label}</ListBoxItem>)}</ListBox></Popover></ComboBox>`,
    ),
    shows: ['[role=combobox]', 'Plum'],
  },
  'React Aria Select': {
    ...plum,
    ...react(
      `import { Button, Label, ListBox, ListBoxItem, Popover, Select, SelectValue } from 'react-aria-components'`,
      `<Select name="fruit"><Label>Fruit</Label><Button id="w"><SelectValue /></Button><Popover><ListBox>{fruit.map((each) => <ListBoxItem key={each.value} id={each.value}>{each.label}</ListBoxItem>)}</ListBox></Popover></Select>`,
    ),
    shows: ['#w', 'Plum'],
  },
  'Ant Design Select, long and virtual': {
    ...react(
      `import { Select } from 'antd'`,
      `${label}<Select id="w" style={{ width: 200 }} value={value} onChange={setValue} options={Array.from({ length: 60 }, (_, i) => ({ value: 'n' + i, label: 'Sort ' + i }))} />
      <input type="hidden" name="fruit" value={value ?? ''} />`,
    ),
    args: { fruit: 'Sort 41' },
    sends: 'fruit=n41',
    shows: ['.ant-select', 'Sort 41'],
  },
  'Vue-multiselect': {
    ...vue(
      `import Multiselect from 'vue-multiselect'; app.component('multiselect', Multiselect)`,
      `<label>Fruit</label><multiselect v-model="value" :options="fruit" label="label" track-by="value" multiple></multiselect><input type="hidden" name="fruit" :value="value.map((each) => each.value)">`,
      `[{ value: 'ap', label: 'Apple' }]`,
    ),
    assets: ['vue-multiselect/dist/vue-multiselect.css'],
    args: pearAndPlum.args,
    sends: 'fruit=pe,pl',
    shows: ['.multiselect__tag', 'Pear|Plum'],
  },
  'Element Plus Select': {
    ...plum,
    ...vue(
      `import { ElSelect } from 'element-plus'; app.use(ElSelect)`,
      `<label>Fruit</label><el-select v-model="value"><el-option v-for="each in fruit" :value="each.value" :label="each.label"></el-option></el-select><input type="hidden" name="fruit" :value="value">`,
      `'ap'`,
    ),
    assets: ['element-plus/dist/index.css'],
    shows: ['.el-select', 'Plum'],
  },
};
