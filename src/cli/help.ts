import { DEFAULT_PORT } from '../core/wire/protocol.js';
import { extensionFolder } from '../relay/package-info.js';
import { tokenFile } from '../relay/token.js';
import { CLIENT_NAMES } from './config.js';

export const help = (): string => `Gives MCP clients, scripts and CI the tools of a website.

In a browser of its own
  webmcp-elements serve URL              Be the site's MCP server, on stdio
  webmcp-elements tools URL              List the tools of a page
  webmcp-elements call URL NAME [JSON]   Call one; exit 1 unless the status is ok or sent
  webmcp-elements check URL...           Check the markup of pages or sitemaps; exit 1 on a mistake, 2 if it could not run

  --storage-state FILE   Start with the cookies and storage of this Playwright file
  --profile DIR          Keep the browser's profile here, so that a sign-in lasts
  --headed               Show the window, for signing in and approving
  --autosubmit           Send forms and press buttons without asking; approval is left to the client
  --allow-origin ORIGIN  Let the tab go to this origin too; may be repeated
  --downloads DIR        Save downloads here, and not in a temporary folder
  --browser PATH         The Chromium, Chrome or Edge to use (or set CHROME_PATH)
  --no-sandbox           Turn off the browser's sandbox, which some containers cannot run
  --json                 Print JSON (tools, call, check)
  --snapshot FILE        Also fail when a tool differs from this file (check)
  --update               Write that file anew (check)

In your own browser
  webmcp-elements relay                  Speak MCP on stdio, and take in pages and the extension on 127.0.0.1
  webmcp-elements token                  Print the token that HTTP clients and the extension need

  --port PORT            The port for pages, the extension and HTTP (default ${DEFAULT_PORT})
  --http                 Also serve Streamable HTTP at /mcp, with "Authorization: Bearer <token>"
  --allow-origin ORIGIN  Let pages of this origin join, besides those on localhost; may be repeated

  The token is WEBMCP_TOKEN, else the one in ${tokenFile()}, which is made on first use.
  A page joins if its script tag has data-webmcp-relay, or from the inspector's Connect button.
  The Chrome extension is in ${extensionFolder}.

Setting up a client
  webmcp-elements config CLIENT [OPTIONS]             Print its set-up for the relay
  webmcp-elements config CLIENT serve URL [OPTIONS]   Print its set-up for one site

  CLIENT is one of ${CLIENT_NAMES.join(', ')}.

  -h, --help             Print this text
  -v, --version          Print the version`;
