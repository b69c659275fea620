export default {
  printWidth: 110,
  singleQuote: true,
  // White space inside Lit's templates and the tests' markup has meaning.
  embeddedLanguageFormatting: 'off',
};
