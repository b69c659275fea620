import { rmSync } from 'node:fs';
import { defineConfig } from 'vite';
import { requireAliasesApplied } from './build/aliases.ts';
import { buildEditorSupport } from './build/editors.ts';
import { buildExtension } from './build/extension.ts';
import { buildLibrary } from './build/library.ts';
import { buildScripts } from './build/scripts.ts';
import { buildWordPressPlugin } from './build/wordpress.ts';

export default defineConfig({
  builder: {
    async buildApp({ environments }): Promise<void> {
      rmSync('dist', { recursive: true, force: true });
      await Promise.all([buildLibrary(), buildScripts(), buildExtension()]);
      requireAliasesApplied();
      buildWordPressPlugin();
      buildEditorSupport();
      // Otherwise Vite goes on to build an index.html.
      environments.client!.isBuilt = true;
    },
  },
});
