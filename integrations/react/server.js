import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { App } from './app';

export const render = () => renderToString(createElement(App));
