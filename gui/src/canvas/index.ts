// The canvas and its side panel.

import { html, setChildren } from "../dom";
import { keyOf } from "../edits/paths";
import { Inspector } from "../inspector";
import type { Form } from "../inspector/form";
import { declarationTitle, programForm } from "../inspector/program";
import { stepsForm } from "../inspector/steps";
import type { Workspace } from "../workspace";
import "./canvas.css";
import type { Context } from "./commands";
import { ExtendDialog } from "./extend_dialog";
import { listenToKeys } from "./keyboard";
import { Menu } from "./menu";
import { Pointer } from "./pointer";
import { declarationKey, Session } from "./session";
import { Sheet } from "./sheet";
import "./sheet.css";
import { statusLine } from "./status";
import { contextMenu, toolbar } from "./toolbar";

export { canvasKeys } from "./keyboard";

function formOf({ document, paths, problems }: Session): Form {
  const keys = paths.length > 0 ? paths.map(keyOf) : document.declarations.map((_, index) => declarationKey(index));
  const form = paths.length > 0 ? stepsForm(document, paths) : programForm(document);
  return { ...form, problems: keys.flatMap((key) => problems.get(key) ?? []) };
}

function welcome(): HTMLElement {
  return html(
    "div",
    { class: "welcome" },
    html("b", {}, "Drag from one task to another"),
    html("p", {}, "That sends a message. Time runs downwards, so the answer starts in the next row."),
    html("p", {}, "Click tasks to make them compute, wait, synchronize, multicast or reduce."),
  );
}

export function mountCanvas(stage: HTMLElement, panel: HTMLElement, workspace: Workspace): void {
  const session = new Session(workspace);
  const sheet = new Sheet(session);
  const inspector = new Inspector(
    panel,
    {
      apply: (change) =>
        session.inTurn(() =>
          session.apply((document) => {
            change(document);
            return undefined;
          }),
        ),
      notify: (message) => workspace.notify(message),
    },
    () => sheet.element.focus({ preventScroll: true }),
  );
  const invitation = welcome();
  const notice = html("p", { class: "notice" }, "The drawing follows once the text has no syntax error.");
  session.onChange((hasMoved) => {
    const { document, reading } = session;
    sheet.update(hasMoved);
    inspector.show(formOf(session));
    invitation.hidden = document.sentences.length > 0 || reading.stale;
    invitation.style.top = `${sheet.layout.height}px`;
    notice.classList.toggle("shown", reading.stale);
  });
  sheet.element.append(invitation);

  const extendDialog = new ExtendDialog(session, sheet);
  const context: Context = { session, sheet, openExtend: (paths) => extendDialog.open(paths) };
  const menu = new Menu(context);
  const openPanel = (): void => inspector.focus();
  const openProgram = (section?: string): void => {
    session.select([]);
    inspector.focus(section);
  };
  const pointer = new Pointer(session, sheet, {
    openPanel,
    openDeclaration: (index) => openProgram(declarationTitle(session.document, index)),
    openMenu: (x, y) => menu.open(contextMenu(context), x, y),
  });
  listenToKeys(context, { openPanel, openParameters: () => openProgram(), cancelGesture: () => pointer.cancel() });

  const printed = html("div", { class: "print-sheet printed-drawing" });
  document.body.append(printed);
  addEventListener("beforeprint", () =>
    setChildren(printed, session.document.sentences.length > 0 && sheet.forPrint()),
  );
  addEventListener("afterprint", () => setChildren(printed));

  const tools = toolbar(context, menu, () => openProgram());
  const middle = html("div", { class: "middle" }, sheet.element, notice);
  setChildren(
    stage,
    html("div", { class: "canvas" }, tools, middle, extendDialog.element, statusLine(context), menu.element),
  );
  session.changed();
}
