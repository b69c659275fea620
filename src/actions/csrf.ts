const meta = (name: string): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="${name}" i]`)?.content;
const field = (name: string): string | undefined =>
  document.querySelector<HTMLInputElement>(`input[name="${name}"]`)?.value;

function cookie(name: string): string | undefined {
  const value = new RegExp(`(?:^|; )(?:__Host-|__Secure-)?${name}=([^;]*)`).exec(document.cookie)?.[1];
  return value && new URLSearchParams(`value=${value.replaceAll('+', '%2B')}`).get('value')!;
}

/**
 * The page's CSRF token, under the header that its framework reads.
 * Taken at each call, since sessions renew it.
 */
export function csrfHeaders(): [string, string][] {
  const tokens = {
    // Rails, Laravel and Phoenix
    'X-CSRF-Token': meta('csrf-token') || field('_token') || field('authenticity_token'),
    // Django
    'X-CSRFToken': cookie('csrftoken') || field('csrfmiddlewaretoken'),
    // Laravel and Spring
    'X-XSRF-TOKEN': cookie('XSRF-TOKEN'),
    ...(meta('_csrf_header') && { [meta('_csrf_header')!]: meta('_csrf') }),
  };
  return Object.entries(tokens).flatMap(([name, token]) => (token?.trim() ? [[name, token.trim()]] : []));
}
