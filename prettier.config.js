export default {
  printWidth: 140,
  singleQuote: true,
  // White space inside Lit's templates and the tests' markup has meaning.
  embeddedLanguageFormatting: 'off',
};
