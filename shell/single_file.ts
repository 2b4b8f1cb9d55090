// Every asset is a script that leaves its bytes, gzipped and in base64, under its name. A script loads
// where a fetch would not: from file://, in a sandboxed frame, and whatever the host's MIME types.
// The single file is the page with those same scripts inside it.

export const ASSETS_MARK = "<!-- assets -->";

export function assetScript(name: string, base64: string): string {
  return `(self.svdlabAssets??={})[${JSON.stringify(name)}]="${base64}";`;
}

export function singleFile(template: string, assets: Record<string, string>): string {
  const scripts = Object.entries(assets).map(([name, base64]) => `<script>${assetScript(name, base64)}</script>`);
  return template.replace(ASSETS_MARK, () => scripts.join("\n"));
}
