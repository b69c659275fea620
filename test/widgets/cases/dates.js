import { JQUERY_UI, labelled, post, react, vue } from './markup.js';

const input = (label, name, attributes = '') =>
  post(labelled(label, `<input id="w" name="${name}" ${attributes}>`));
/** Both its day and its month are 12 or less, so a mix-up would make another valid date. */
const day = (written) => ({
  schema: { format: 'date' },
  args: { day: '2031-03-04' },
  sends: `day=${written}`,
  refuses: [{ day: '2031-02-30' }, 'YYYY-MM-DD'],
});
const flatpickr = (options) => ({
  assets: ['flatpickr/dist/flatpickr.css'],
  ready: '.flatpickr-input',
  html: input('Day', 'day'),
  app: `import flatpickr from 'flatpickr'; flatpickr('#w', ${options});`,
});
const MUI_DATES = `import { LocalizationProvider as Dates, DatePicker, DateTimePicker } from '@mui/x-date-pickers'; import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs'`;

export default {
  flatpickr: {
    ...day('04.03.2031'),
    ...flatpickr(`{ dateFormat: 'd.m.Y', minDate: '2020-01-01' }`),
    refuses: [{ day: '2019-05-05' }, 'calendar'],
  },
  'flatpickr, with a second input': {
    ...day('2031-03-04'),
    ...flatpickr('{ altInput: true }'),
    shows: ['.form-control', 'March 4, 2031'],
  },
  'flatpickr, with a time': {
    ...flatpickr('{ enableTime: true }'),
    args: { day: '2031-03-04T15:30' },
    sends: 'day=2031-03-04 15:30',
  },
  'jQuery UI datepicker': {
    ...day('04/03/2031'),
    assets: JQUERY_UI,
    ready: '.hasDatepicker',
    html: input('Day', 'day'),
    app: `$('#w').datepicker({ dateFormat: 'dd/mm/yy', defaultDate: '01/01/2030' });`,
  },
  'MUI DatePicker': {
    ...day('03/04/2031'),
    ...react(MUI_DATES, '<Dates dateAdapter={AdapterDayjs}><DatePicker label="Day" name="day" /></Dates>'),
    shows: ['[role=spinbutton]', '03|04|2031'],
  },
  'MUI DateTimePicker': {
    ...react(
      MUI_DATES,
      '<Dates dateAdapter={AdapterDayjs}><DateTimePicker label="Day" name="day" /></Dates>',
    ),
    args: { day: '2031-03-04T15:30' },
    sends: 'day=03/04/2031 03:30 PM',
  },
  'react-datepicker': {
    ...day('03/04/2031'),
    ...react(
      `import Picker from 'react-datepicker'`,
      `<label htmlFor="w">Day</label><Picker id="w" name="day" selected={value} onChange={setValue} openToDate={value ?? new Date(2030, 0)} />`,
    ),
    assets: ['react-datepicker/dist/react-datepicker.css'],
  },
  'React Aria DateField': {
    ...day('2031-03-04'),
    ...react(
      `import { DateField, DateInput, DateSegment, Label } from 'react-aria-components'`,
      '<DateField name="day"><Label>Day</Label><DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput></DateField>',
    ),
  },
  'Ant Design DatePicker': {
    ...react(
      `import { DatePicker } from 'antd'; import dayjs from 'dayjs'`,
      `<label htmlFor="w">Day</label><DatePicker id="w" name="day" format="DD/MM/YYYY" defaultPickerValue={dayjs('2030-01-01')} />`,
    ),
    ...day('04/03/2031'),
  },
  'Element Plus DatePicker': {
    ...vue(
      `import { ElDatePicker } from 'element-plus'; app.use(ElDatePicker)`,
      '<label>Day</label><el-date-picker name="day" v-model="value"></el-date-picker>',
      `''`,
    ),
    assets: ['element-plus/dist/index.css'],
    ...day('2031-03-04'),
  },
  Pikaday: {
    ...day('Tue Mar 04 2031'),
    assets: ['pikaday/pikaday.js', 'pikaday/css/pikaday.css'],
    ready: '.pika-single',
    html: input('Date', 'day'),
    app: `new Pikaday({ field: w, defaultDate: new Date(2030, 0) });`,
  },
  'Air Datepicker': {
    ...day('03/04/2031'),
    assets: ['air-datepicker/air-datepicker.css'],
    ready: '.up',
    html: input('Date', 'day', 'readonly'),
    app: `import Picker from 'air-datepicker'; import en from 'air-datepicker/locale/en'; new Picker('#w', { locale: en, startDate: new Date(2030, 0) }); document.body.className = 'up';`,
  },
  'IMask, a date': {
    html: input('Day', 'day'),
    app: `import IMask from 'imask'; IMask(w, { mask: Date });`,
    args: { day: '2031-03-04' },
    sends: 'day=04.03.2031',
  },
  'Inputmask, a date': {
    html: input('Day', 'day'),
    assets: ['inputmask/dist/inputmask.js'],
    app: `Inputmask({ alias: 'datetime', inputFormat: 'dd/MM/yyyy' }).mask(w);`,
    args: { day: '2031-09-28' },
    sends: 'day=28/09/2031',
  },
  'IMask, a phone number': {
    html: input('Phone', 'phone', 'type="tel"'),
    app: `import IMask from 'imask'; IMask(w, { mask: '+{1} (000) 000-0000' });`,
    args: { phone: '2025550143' },
    sends: 'phone=+1 (202) 555-0143',
    refuses: [{ phone: '20255501439999' }, 'was not kept'],
  },
  AutoNumeric: {
    html: input('Price', 'price', 'value="10"'),
    app: `import AutoNumeric from 'autonumeric'; new AutoNumeric('#w', { decimalCharacter: ',', digitGroupSeparator: '.', currencySymbol: ' €', currencySymbolPlacement: 's' });`,
    args: { price: 1234.5 },
    sends: 'price=1.234,50 €',
  },
  'react-number-format': {
    ...react(
      `import { NumericFormat } from 'react-number-format'`,
      '<label>Price <NumericFormat name="price" thousandSeparator="." decimalSeparator="," /></label>',
    ),
    args: { price: 1234.5 },
    sends: 'price=1.234,5',
  },
};
