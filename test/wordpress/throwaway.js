// A WordPress of its own, from Debian's packages:
// a private database with no network, and PHP's server on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { freePort, tempFolder, until } from '../support/relay.js';
import { startBrowser } from '../support/top-level.js';

const PACKAGES =
  'wordpress wordpress-theme-twentytwentyone wordpress-theme-twentytwentythree php-cli php-mysql mariadb-server';
const PASSWORD = 'throwaway-password';

function daemon(scope, command, args) {
  const child = spawn(command, args, {
    stdio: 'ignore',
    env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` },
  });
  const closed = once(child, 'close');
  scope.after(() => child.kill() && closed);
}

export async function startWordPress(scope) {
  if (!existsSync('/usr/share/wordpress')) {
    throw new Error(`WordPress is missing. On Debian: sudo apt-get install ${PACKAGES}`);
  }
  const folder = tempFolder();
  const [root, socket] = [`${folder}/site`, `${folder}/db.sock`];
  const url = `http://127.0.0.1:${await freePort()}`;
  execFileSync('cp', ['-rL', '/usr/share/wordpress', root]);

  const database = ['--no-defaults', `--datadir=${folder}/db`, `--user=${userInfo().username}`];
  execFileSync('mariadb-install-db', [...database, '--auth-root-authentication-method=normal'], {
    stdio: 'ignore',
  });
  daemon(scope, 'mariadbd', [...database, '--skip-networking', `--socket=${socket}`]);
  await until(() => existsSync(socket), 60);
  execFileSync('mariadb', ['--no-defaults', `--socket=${socket}`, '-uroot', '-e', 'CREATE DATABASE wp']);

  const constants = {
    DB_NAME: 'wp',
    DB_USER: 'root',
    DB_PASSWORD: '',
    DB_HOST: `localhost:${socket}`,
    DB_CHARSET: 'utf8mb4',
    WP_HOME: url,
    WP_SITEURL: url,
    WP_HTTP_BLOCK_EXTERNAL: true,
    DISABLE_WP_CRON: true,
    FS_METHOD: 'direct',
  };
  const defines = Object.entries(constants).map(
    ([name, value]) => `define('${name}', ${JSON.stringify(value)});`,
  );
  writeFileSync(
    `${root}/wp-config.php`,
    `<?php ${defines.join('\n')} $table_prefix = 'wp_'; require_once ABSPATH . 'wp-settings.php';`,
  );
  mkdirSync(`${root}/wp-content/mu-plugins`);
  const addCode = (name, code) => writeFileSync(`${root}/wp-content/mu-plugins/${name}.php`, `<?php ${code}`);
  addCode(
    'quiet',
    `add_filter('pre_wp_mail', '__return_true'); add_filter('comment_flood_filter', '__return_false', 99);
    add_filter('pre_option_show_avatars', '__return_zero'); add_filter('pre_http_request', fn () => new WP_Error('offline'));
    remove_action('wp_head', 'print_emoji_detection_script', 7); remove_action('wp_head', 'wp_resource_hints', 2);`,
  );

  /** Runs PHP inside WordPress, and gives what it prints. */
  const php = (code, before = '') =>
    execFileSync(
      'php',
      [
        '-d',
        'error_reporting=E_ERROR',
        '-r',
        `$_SERVER['HTTP_HOST'] = '${url.slice(7)}'; ${before} require '${root}/wp-load.php'; ${code}`,
      ],
      { encoding: 'utf8' },
    );
  php(
    `require ABSPATH . 'wp-admin/includes/upgrade.php'; wp_install('Tea notes', 'admin', 'admin@example.test', false, '', '${PASSWORD}');`,
    "define('WP_INSTALLING', true);",
  );
  daemon(scope, 'php', ['-d', 'display_errors=0', '-S', url.slice(7), '-t', root]);
  await until(() => fetch(url).catch(() => false));

  /** Publishes a post as the administrator, and gives its address. */
  const publish = (title, content) =>
    php(
      `wp_set_current_user(1); echo get_permalink(wp_insert_post(wp_slash(['post_status' => 'publish', 'post_title' => '${title}', 'post_content' => base64_decode('${btoa(content)}')])));`,
    );

  /** A browser of its own, signed in as a user with this role. */
  async function signIn(role) {
    const name = role === 'administrator' ? 'admin' : role;
    php(`wp_insert_user(['user_login' => '${name}', 'user_pass' => '${PASSWORD}', 'role' => '${role}']);`);
    const browser = await startBrowser(scope);
    await browser.context.request.post(`${url}/wp-login.php`, {
      form: { log: name, pwd: PASSWORD },
      maxRedirects: 0,
    });
    return browser;
  }

  /** Uploads the built zip and activates it, as an administrator does. Gives the administrator's browser. */
  async function installPlugin() {
    const admin = await signIn('administrator');
    const tab = await admin.open(scope, `${url}/wp-admin/plugin-install.php?tab=upload`);
    await tab.setInputFiles('#pluginzip', 'dist/webmcp-elements-wordpress.zip');
    await tab.click('#install-plugin-submit');
    await tab.getByRole('link', { name: 'Activate Plugin' }).click();
    await tab.getByText('Plugin activated').waitFor();
    return admin;
  }

  return {
    url,
    root,
    php,
    addCode,
    publish,
    signIn,
    installPlugin,
    useTheme: (theme) => php(`switch_theme('${theme}');`),
  };
}
