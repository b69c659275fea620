<?php
/**
 * Plugin Name: WebMCP Elements
 * Description: Lets the AI agents of your visitors search and read this site, and fill in its forms for them to send.
 * Version: {{version}}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Text Domain: webmcp-elements
 * Update URI: false
 */

namespace WebMCPElements;

defined('ABSPATH') || exit;

const PLUGIN_FILE = __FILE__;
const VERSION = '{{version}}';

require __DIR__ . '/includes/settings.php';
require __DIR__ . '/includes/settings-page.php';
require __DIR__ . '/includes/site-tools.php';
require __DIR__ . '/includes/error-page.php';
require __DIR__ . '/includes/typed-elements.php';
require __DIR__ . '/includes/block.php';
