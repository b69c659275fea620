<?php
// The settings are all that the plugin stores. Posts keep their tools, which show nothing without it.

defined('WP_UNINSTALL_PLUGIN') || exit;

if (!is_multisite()) {
    delete_option('webmcp_elements');
    return;
}
foreach (get_sites(['fields' => 'ids', 'number' => 0]) as $site_id) {
    delete_blog_option($site_id, 'webmcp_elements');
}
