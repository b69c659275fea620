<?php
// Settings, AI agents.

namespace WebMCPElements;

defined('ABSPATH') || exit;

const SETTINGS_PAGE = 'webmcp-elements';

/** For each switch: its heading, its label, and what follows from it. */
function parts(): array
{
    return [
        'search' => [
            __('Search', 'webmcp-elements'),
            __('Agents can search the site', 'webmcp-elements'),
            __('They get the same results as the visitor would.', 'webmcp-elements'),
        ],
        'pages' => [
            __('Pages', 'webmcp-elements'),
            __('Agents can read pages and follow links', 'webmcp-elements'),
            __('They stay on this site, and see only what the visitor can see.', 'webmcp-elements'),
        ],
        'forms' => [
            __('Forms', 'webmcp-elements'),
            __('Agents can fill in the forms of the theme and of other plugins', 'webmcp-elements'),
            __('The visitor checks each form and sends it.', 'webmcp-elements'),
        ],
        'buttons' => [
            __('Buttons', 'webmcp-elements'),
            __('Agents can press buttons outside forms', 'webmcp-elements'),
            __('The visitor is asked before each press.', 'webmcp-elements'),
        ],
        'comments' => [
            __('Comments', 'webmcp-elements'),
            __('Agents can draft comments', 'webmcp-elements'),
            __('The visitor checks each comment and sends it. Your moderation settings apply.', 'webmcp-elements'),
        ],
        'posts' => [
            __('Tools in posts', 'webmcp-elements'),
            __('Agents can use the tools that editors add to posts and pages', 'webmcp-elements'),
            __('Editors add them with the Agent tool block, or as HTML.', 'webmcp-elements'),
        ],
        'inspector' => [
            __('Inspector', 'webmcp-elements'),
            __('Show its button to editors and administrators', 'webmcp-elements'),
            __('Visitors never see it.', 'webmcp-elements'),
        ],
    ];
}

/** A browser does not send a box that is not ticked, so every part is written out. */
function sanitize_settings($sent): array
{
    $settings = [];
    foreach (array_keys(parts()) as $part) {
        $settings[$part] = !empty($sent[$part]);
    }
    return $settings;
}

function print_switch(array $field): void
{
    printf(
        '<label><input type="checkbox" name="%1$s[%2$s]" value="1" aria-describedby="about-%2$s"%3$s> %4$s</label>' .
        '<p class="description" id="about-%2$s">%5$s</p>',
        esc_attr(OPTION),
        esc_attr($field['part']),
        checked(is_on($field['part']), true, false),
        esc_html($field['label']),
        esc_html($field['about'])
    );
}

function print_settings_page(): void
{
    ?>
    <div class="wrap">
        <h1><?php echo esc_html(get_admin_page_title()); ?></h1>
        <p><?php esc_html_e('When a visitor brings an AI agent, this site offers it the tools below. The agent works in the browser of that visitor, and can do only what they can. Other visitors notice nothing.', 'webmcp-elements'); ?></p>
        <p>
            <a class="button" href="<?php echo esc_url(add_query_arg(INSPECTOR_PARAMETER, '1', home_url('/'))); ?>">
                <?php esc_html_e('Try the tools in the inspector', 'webmcp-elements'); ?>
            </a>
        </p>
        <form method="post" action="options.php">
            <?php
            settings_fields(SETTINGS_PAGE);
            do_settings_sections(SETTINGS_PAGE);
            submit_button();
            ?>
        </form>
    </div>
    <?php
}

add_action('admin_init', function (): void {
    register_setting(SETTINGS_PAGE, OPTION, ['sanitize_callback' => __NAMESPACE__ . '\sanitize_settings']);
    add_settings_section('default', '', '__return_null', SETTINGS_PAGE);
    foreach (parts() as $part => [$heading, $label, $about]) {
        $field = compact('part', 'label', 'about');
        add_settings_field($part, esc_html($heading), __NAMESPACE__ . '\print_switch', SETTINGS_PAGE, 'default', $field);
    }
});

add_action('admin_menu', function (): void {
    $title = __('AI agents', 'webmcp-elements');
    add_options_page($title, $title, 'manage_options', SETTINGS_PAGE, __NAMESPACE__ . '\print_settings_page');
});

add_filter('plugin_action_links_' . plugin_basename(PLUGIN_FILE), function (array $links): array {
    $url = admin_url('options-general.php?page=' . SETTINGS_PAGE);
    return [sprintf('<a href="%s">%s</a>', esc_url($url), esc_html__('Settings', 'webmcp-elements'))] + $links;
});
