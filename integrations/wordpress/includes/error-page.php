<?php
// WordPress refuses a comment on a bare page of its own. The agent learns of that only if the script is there too.

namespace WebMCPElements;

defined('ABSPATH') || exit;

add_filter('wp_die_handler', function (callable $show_page): callable {
    if (is_admin() || ($_SERVER['REQUEST_METHOD'] ?? '') !== 'POST') {
        return $show_page;
    }
    return function ($message, $title = '', $args = []) use ($show_page): void {
        // The page has no hook for its head or foot. An empty message means that nothing is to be shown.
        if (is_string($message) && $message !== '') {
            $message .= wp_get_script_tag(['src' => script_url()]) . common_tools();
        }
        $show_page($message, $title, $args);
    };
}, PHP_INT_MAX);
