// Answers the page around the lab, through a PrivacyGuard. docs/embedding.md describes the messages.
import type { Report, SceneChanges } from "../api.ts";
import type { FromLab, ToLab } from "../embed/messages.ts";
import { messageOf } from "./engine.ts";
import type { Lab } from "./lab.ts";
import { showNotice } from "./notices.ts";
import { PrivacyError } from "./privacy.ts";
import { hideReportRequest, showReportRequest } from "./report_request.ts";

// A lesson scrolls beside the lab or above it, and needs at least this much.
const LESSON_HEIGHT = 760;

// Any page may frame the lab, and a sandboxed one has no origin to name.
export function tellHost(message: FromLab): void {
  if (window.parent !== window) window.parent.postMessage(message, "*");
}

/** The student's consent covers only the scene that was on screen when they gave it. */
async function sendOneReport({ engine, controller }: Lab): Promise<string> {
  const revision = engine.progress.current;
  const report = await controller.report();
  if (engine.progress.current !== revision) return "The scene changed, so no report was sent.";
  tellHost({ svdlab: "report", report });
  return "One report was sent to the page around this lab.";
}

async function getReport(lab: Lab): Promise<Report> {
  try {
    return await lab.privacy.guardResult(() => lab.controller.report());
  } catch (error) {
    if (error instanceof PrivacyError && lab.privacy.usesStudentData)
      showReportRequest(() => void sendOneReport(lab).catch(messageOf).then(showNotice));
    throw error;
  }
}

async function applyChanges({ controller, navigation, privacy }: Lab, changes: SceneChanges): Promise<void> {
  let revision: number;
  try {
    revision = await navigation.applyChanges(changes, (sceneChanges, scene) =>
      privacy.translateChanges(sceneChanges, scene),
    );
  } catch (error) {
    // This names the host's own keys and values, and nothing of the student's.
    tellHost({ svdlab: "error", message: messageOf(error) });
    throw error;
  }
  // The time that a student's data takes to compute, and whether it fails, depend on that data.
  if (!privacy.usesStudentData) await privacy.guardError(controller.waitUntilDrawn(revision), revision);
}

function openFile({ engine, opener, privacy }: Lab, file: Blob): Promise<void> {
  const nextRevision = engine.progress.current + 1;
  return privacy.guardError(opener.open(file, { owner: "host", origin: "host" }), nextRevision);
}

function perform(lab: Lab, { call, argument }: ToLab): Promise<unknown> {
  if (call === "set") return applyChanges(lab, argument as SceneChanges);
  return lab.navigation.startInOrder(() => startCall(lab, call, argument));
}

function startCall(lab: Lab, call: string, argument: unknown): unknown {
  const { controller, screen, privacy } = lab;
  if (call === "get") return privacy.redactScene(controller.getScene());
  if (call === "open") return openFile(lab, argument as Blob);
  if (call === "report") return getReport(lab);
  if (call === "arrays") return privacy.guardResult(() => controller.arrays());
  if (call !== "near") throw new Error(`There is no call named “${call}”.`);
  screen.setNear(argument === true);
  return undefined;
}

function reportChanges({ engine, screen, controller, navigation, privacy }: Lab): void {
  navigation.onLinkError = (message) => {
    tellHost({ svdlab: "error", message });
  };
  navigation.onStepCompleted = (lesson, step, isChecked) => {
    if (!isChecked || !privacy.showsStudentData) tellHost({ svdlab: "step", lesson, step });
  };
  let queued = false;
  engine.listen(({ link, failure }) => {
    if (failure !== undefined && !privacy.hasPrivateFailure) tellHost({ svdlab: "error", message: failure });
    if (link && !privacy.usesStudentData) hideReportRequest();
    if (!link || queued) return;
    queued = true;
    setTimeout(() => {
      queued = false;
      tellHost({ svdlab: "change", scene: privacy.redactScene(controller.getScene()) });
    }, 50);
  });
  let told = 0;
  screen.onFrame.push((frame) => {
    const height = Math.ceil(
      document.body.classList.contains("lesson") ? Math.max(frame.height, LESSON_HEIGHT) : frame.height,
    );
    // The height follows the shape of the data.
    if (height === told || document.fullscreenElement || engine.progress.shown === 0 || privacy.showsStudentData)
      return;
    told = height;
    tellHost({ svdlab: "height", height });
    window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  });
}

/** Listens from the first moment, so that a host need not wait for "ready". */
export function listenToHost(loading: Promise<Lab>): void {
  if (window.parent === window) return;
  addEventListener("message", ({ source, data }: MessageEvent<Partial<ToLab> | null>) => {
    if (source !== window.parent || data?.svdlab !== "call") return;
    const call = data as ToLab;
    loading
      .then((lab) => perform(lab, call))
      .then(
        (value) => {
          tellHost({ svdlab: "reply", id: call.id, value });
        },
        (error: unknown) => {
          tellHost({ svdlab: "reply", id: call.id, error: messageOf(error) });
        },
      );
  });
  tellHost({ svdlab: "ready" });
}

export function talkToHost(lab: Lab): void {
  if (window.parent !== window) reportChanges(lab);
}
