<?php
// What the site's administrator has switched on.

namespace WebMCPElements;

defined('ABSPATH') || exit;

/** Holds true or false for each part. A part that it does not name is on. */
const OPTION = 'webmcp_elements';
/** Editors and administrators. */
const INSPECTOR_CAPABILITY = 'edit_others_posts';
/** In the query of an address, it opens the inspector there. */
const INSPECTOR_PARAMETER = 'webmcp-inspector';

function is_on(string $part): bool
{
    return (bool) (get_option(OPTION, [])[$part] ?? true);
}
