// `stay`: the library sends the form, and the tab stays where it is.
import { isTokenName } from '../../core/secrets/secret-names.js';
import { nameOf, type Control } from '../../dom/controls.js';
import type { Verdict } from '../../engine/answer/verdict.js';
import type { Interaction } from '../../engine/interaction.js';

/**
 * A person would have got a new form with the answer.
 * Where its tokens work only once, ours needs the new ones.
 */
function renewTokens(form: HTMLFormElement, page: Document): void {
  const twin = [...page.forms].find((other) => other.getAttribute('action') === form.getAttribute('action'));
  const tokensOf = (owner: HTMLFormElement | undefined): Control[] =>
    [...(owner?.querySelectorAll<Control>('[type=hidden]') ?? [])].filter((input) =>
      isTokenName(nameOf(input)),
    );
  const renewed = new Map(tokensOf(twin).map((input) => [nameOf(input), input.value]));
  for (const input of tokensOf(form)) input.value = renewed.get(nameOf(input)) ?? input.value;
}

export async function sendInBackground(
  interaction: Interaction,
  form: HTMLFormElement,
  request: Request,
): Promise<Verdict> {
  const { page, ...verdict } = await interaction.request(request);
  if (page) renewTokens(form, page);
  interaction.keepSecretsOf(form);
  return verdict;
}
