<?php
// The script and the tools of every page. The elements stand in the footer, where they cannot disturb a theme's layout.

namespace WebMCPElements;

defined('ABSPATH') || exit;

const SEARCH_FORMS = "form[role='search'], form:has(input[name='s'])";
/** Some hosts add a query to the action. */
const COMMENT_FORM = "form[action*='wp-comments-post.php']";

function script_url(): string
{
    return add_query_arg('ver', VERSION, plugins_url('dist/webmcp-elements.loader.js', PLUGIN_FILE));
}

/** An attribute whose value is true stands alone. */
function element(string $tag, array $attributes = [], string $inside = ''): string
{
    $written = '';
    foreach (array_filter($attributes) as $name => $value) {
        $written .= $value === true ? " $name" : sprintf(' %s="%s"', $name, esc_attr($value));
    }
    return "<$tag$written>$inside</$tag>";
}

/** Many themes show a search form on few pages or none, so the tool brings its own. */
function search_tool(): string
{
    return element('webmcp-form-tool', [
        'name' => 'search_site',
        /* translators: %s is the site's title. */
        'description' => sprintf(__('Search the posts and pages of %s', 'webmcp-elements'), get_bloginfo('name')),
        'autosubmit' => true,
        'read-only' => true,
    ], sprintf(
        '<form action="%s" hidden><input name="s" required aria-label="%s"></form>',
        esc_url(home_url('/')),
        esc_attr__('Words to search for', 'webmcp-elements')
    ));
}

function comment_tool(): string
{
    return element('webmcp-form-tool', [
        'name' => 'write_comment',
        'description' => __('Draft a comment on this post. The visitor reviews and sends it.', 'webmcp-elements'),
        'for' => COMMENT_FORM,
    ]);
}

function inspector(): string
{
    $is_asked_for = isset($_GET[INSPECTOR_PARAMETER]);
    $is_shown = current_user_can(INSPECTOR_CAPABILITY) && ($is_asked_for || is_on('inspector'));
    return $is_shown ? element('webmcp-inspector', ['open' => $is_asked_for]) : '';
}

add_action('wp_enqueue_scripts', function (): void {
    wp_enqueue_script('webmcp-elements', script_url(), [], null, true);
});

add_action('wp_footer', function (): void {
    echo is_on('search') ? search_tool() : '';
    // Classic and block themes both fire this action inside the form.
    echo is_on('comments') && did_action('comment_form') ? comment_tool() : '';
    echo inspector();
});
