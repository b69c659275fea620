// Stands in for Lit's css-tag.js in the first script, none of whose elements has styles.
export const getCompatibleStyle = <Style>(style: Style): Style => style;
export const adoptStyles = (): void => {};
export const [CSSResult, css, supportsAdoptingStyleSheets, unsafeCSS] = [] as undefined[];
