<?php
// Elements that an editor types into a post as HTML.

namespace WebMCPElements;

defined('ABSPATH') || exit;

const TAGS = ['webmcp-form-tool', 'webmcp-tool', 'webmcp-param'];
const NAME_PATTERN = 'webmcp-(?:form-tool|tool|param)\b';
/** The rest of a tag after its name. A quoted value may hold ">". */
const ATTRIBUTES_PATTERN = '(?:"[^"]*+"|\'[^\']*+\'|[^>"\'])*+>';
const TAG_PATTERN = '</?' . NAME_PATTERN . ATTRIBUTES_PATTERN;

/**
 * The elements draw no box. A theme gives the width of its column to the children of the content,
 * so a form inside an element takes that over from it.
 */
const LAYOUT_STYLE = 'webmcp-form-tool,webmcp-tool,webmcp-param,webmcp-site{display:contents}' .
    'webmcp-form-tool>form{max-width:inherit;margin:inherit}';

/** TinyMCE, behind the classic editor and the Classic block, deletes the elements that it has not been told of. */
add_filter('tiny_mce_before_init', function (array $settings): array {
    $additions = [
        'custom_elements' => TAGS,
        'extended_valid_elements' => array_map(fn (string $tag): string => "{$tag}[*]", TAGS),
    ];
    foreach ($additions as $key => $entries) {
        $settings[$key] = implode(',', array_filter([$settings[$key] ?? '', ...$entries]));
    }
    return $settings;
});

/** Filters the posts that hold an element. If a pattern runs into PHP's limits, the content stays as it is. */
function filter_content(string $hook, int $priority, callable $change): void
{
    add_filter($hook, function ($content) use ($change) {
        $has_elements = is_string($content) && stripos($content, '<webmcp-') !== false;
        return $has_elements ? $change($content) ?? $content : $content;
    }, $priority);
}

/** A block of rich text drops the closing tag of an empty element, and calls itself damaged when it is next opened. */
filter_content('content_save_pre', 10, function (string $slashed): ?string {
    $unclosed = '~<(' . NAME_PATTERN . ')' . ATTRIBUTES_PATTERN . '(?!(?:(?!<\1\b).)*?</\1>)~is';
    $closed = preg_replace_callback(
        '~<!-- wp:(paragraph|heading|list-item) .*?<!-- /wp:\1 -->~s',
        fn (array $block): string => preg_replace($unclosed, '$0</$1>', $block[0]) ?? $block[0],
        wp_unslash($slashed)
    );
    return wp_slash($closed);
});

/** Before wptexturize, which takes a ">" in a selector for the end of the tag and curls the quote after it. */
filter_content('the_content', 9, fn (string $content): ?string => preg_replace_callback(
    '~' . TAG_PATTERN . '~i',
    fn (array $tag): string => str_replace('>', '&gt;', substr($tag[0], 0, -1)) . '>',
    $content
));

/** After wpautop, whose paragraphs and line breaks around the tags would show as gaps. */
filter_content('the_content', 12, function (string $content): ?string {
    $tag = TAG_PATTERN;
    $tidied = preg_replace(["~($tag)\s*<br\s*/?>~i", "~<p>((?:\s*$tag)++)\s*</p>~i"], '$1', $content);
    return is_on('posts') ? $tidied : preg_replace("~$tag~i", '', $tidied ?? $content);
});

add_action('wp_enqueue_scripts', function (): void {
    wp_register_style('webmcp-elements', false);
    wp_add_inline_style('webmcp-elements', LAYOUT_STYLE);
    wp_enqueue_style('webmcp-elements');
});
