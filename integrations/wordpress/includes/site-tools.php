<?php
// The script and the tools of every page. The elements stand in the footer, where they cannot disturb a theme's layout.

namespace WebMCPElements;

defined('ABSPATH') || exit;

const SEARCH_FORM = "form:has(input[name='s'])";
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

/** The switches that stand for parts of <webmcp-site>, with the names that it has for them. */
const SITE_PARTS = ['pages' => 'read_page open_page', 'buttons' => 'press_button', 'forms' => 'forms'];

function whole_site_tools(): string
{
    $parts = array_filter(SITE_PARTS, __NAMESPACE__ . '\is_on', ARRAY_FILTER_USE_KEY);
    $excluded = [
        '#wpadminbar',
        // search_site stands for these. A search of one kind of post, as a shop has, keeps a tool of its own.
        is_on('search') ? SEARCH_FORM . ":not(:has([name='post_type']))" : SEARCH_FORM,
        is_on('comments') ? '' : COMMENT_FORM,
    ];
    $attributes = ['tools' => implode(' ', $parts), 'exclude' => implode(', ', array_filter($excluded))];
    return $parts ? element('webmcp-site', $attributes) : '';
}

/** Many themes show a search form on few pages or none, so the tool opens the page of results by itself. */
function search_tool(): string
{
    $words = element('webmcp-param', ['name' => 's', 'description' => __('Words to search for', 'webmcp-elements')]);
    return element('webmcp-tool', [
        'name' => 'search_site',
        /* translators: %s is the site's title. */
        'description' => sprintf(__('Search the posts and pages of %s', 'webmcp-elements'), get_bloginfo('name')),
        'open' => add_query_arg('s', '{s}', wp_make_link_relative(home_url('/'))),
        'read-only' => true,
    ], $words);
}

/** What an agent is offered on every page. */
function common_tools(): string
{
    return whole_site_tools() . (is_on('search') ? search_tool() : '');
}

function comment_tool(): string
{
    return element('webmcp-form-tool', [
        'name' => 'write_comment',
        'description' => __('Draft a comment on this post. The visitor reviews and sends it.', 'webmcp-elements'),
        'for' => COMMENT_FORM,
        // It is on every page, because some themes load the form later, or print it without WordPress's hooks.
        'optional' => true,
        // WordPress leads to the new comment's anchor even if it has put the comment in the spam or the trash.
        // Only a comment that the page really shows is the target.
        'result' => "[id*='comment']:target",
        'error' => '.wp-die-message',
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
    echo common_tools();
    echo is_on('comments') ? comment_tool() : '';
    echo inspector();
});
