<?php
/**
 * Plugin Name: WebMCP Elements
 * Description: Lets AI agents search this site and draft comments, which visitors then confirm.
 * Version: {{version}}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Text Domain: webmcp-elements
 */

defined('ABSPATH') || exit;

add_action('wp_enqueue_scripts', function (): void {
    wp_enqueue_script('webmcp-elements', plugins_url('dist/webmcp-elements.js', __FILE__), [], '{{version}}', true);
});

add_action('wp_footer', function (): void {
    // Many themes show a search form on few pages or none, so the tool brings its own.
    printf(
        '<webmcp-form-tool name="search_site" description="%s" autosubmit read-only>' .
        '<form action="%s" hidden><input name="s" required aria-label="%s"></form></webmcp-form-tool>',
        /* translators: %s is the site's title. */
        esc_attr(sprintf(__('Search the posts and pages of %s', 'webmcp-elements'), get_bloginfo('name'))),
        esc_url(home_url('/')),
        esc_attr__('Words to search for', 'webmcp-elements')
    );
    if (current_user_can('manage_options')) {
        echo '<webmcp-inspector></webmcp-inspector>';
    }
});

// Classic and block themes both call this right before the form ends.
add_action('comment_form', function (): void {
    printf(
        '<webmcp-form-tool name="write_comment" description="%s" for="form[action$=\'wp-comments-post.php\']"></webmcp-form-tool>',
        esc_attr__('Draft a comment on this post. The visitor reviews and sends it.', 'webmcp-elements')
    );
});
