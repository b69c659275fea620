<?php
// The Agent tool block. It is saved as a tool element followed by the table or form that it holds.
// The tool is in the saved HTML and not in the block's comment, so WordPress strips it for users who may not post HTML.

namespace WebMCPElements;

defined('ABSPATH') || exit;

/** What the saved element's selector looks for. Its value is the tool's name. */
const BLOCK_MARK = 'data-webmcp-block';

/** Marks the tables or forms in `$html`. If a script is yet to draw them, marks the first element in their place. */
function mark_targets(string $html, string $tag, string $name): string
{
    $mark = sprintf('$0 %s="%s"', BLOCK_MARK, $name);
    $marked = preg_replace("~<$tag(?=[\s>])~i", $mark, $html, -1, $count);
    return $count ? $marked : preg_replace('~<(?!script|style|link)[a-z][\w-]*~i', $mark, $html, 1);
}

/** Gives the content with nothing around it, so that the theme lays it out as before. The tool goes to the footer. */
function render_tool_block(array $attributes, string $content): string
{
    if (!preg_match('~^\s*(<webmcp-(form-)?tool name="([\w.-]+)"[^<]*</webmcp-[\w-]+>)(.*)$~s', $content, $saved)) {
        return $content;
    }
    [, $tool, $is_form, $name, $inside] = $saved;
    if (!is_on('posts')) {
        return $inside;
    }
    static $printed = [];
    // Themes and plugins render a post's content more than once.
    if (!isset($printed[$tool])) {
        $printed[$tool] = true;
        add_action('wp_footer', fn () => print($tool));
    }
    // A form plugin's shortcode would otherwise be expanded only after the marking.
    return mark_targets(do_shortcode(shortcode_unautop($inside)), $is_form ? 'form' : 'table', $name);
}

add_action('init', function (): void {
    $handle = 'webmcp-elements-block';
    $uses = ['wp-block-editor', 'wp-blocks', 'wp-components', 'wp-data', 'wp-element', 'wp-i18n', 'wp-url'];
    wp_register_script($handle, plugins_url('block/editor.js', PLUGIN_FILE), $uses, VERSION);
    wp_register_style($handle, plugins_url('block/editor.css', PLUGIN_FILE), [], VERSION);
    wp_set_script_translations($handle, 'webmcp-elements');
    register_block_type(dirname(PLUGIN_FILE) . '/block', [
        'render_callback' => __NAMESPACE__ . '\render_tool_block',
    ]);
});

add_action('enqueue_block_editor_assets', function (): void {
    $user = wp_json_encode(['mayAddTools' => current_user_can('unfiltered_html')]);
    wp_add_inline_script('webmcp-elements-block', "window.webmcpElementsUser = $user;", 'before');
});
