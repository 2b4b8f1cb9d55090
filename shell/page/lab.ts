import type { Controller } from "./controller.ts";
import type { Engine } from "./engine.ts";
import type { FileOpener } from "./file_opener.ts";
import type { Navigation } from "./navigation.ts";
import type { PrivacyGuard } from "./privacy.ts";
import type { Screen } from "./screen.ts";

/** The parts of a running page. */
export interface Lab {
  engine: Engine;
  screen: Screen;
  controller: Controller;
  navigation: Navigation;
  opener: FileOpener;
  privacy: PrivacyGuard;
}
