// Share links: making one, and opening the page on one.
import { fromFragment, outlookOf, restore, toFragment } from "../link.js";
import { button, copy, h } from "../view/dom.js";
import { loadDraft } from "./draft.js";
import { FIRST_EXAMPLE } from "./examples.js";
import { downloadPage } from "./exports.js";
import { toast } from "./notices.js";
import { savedLog } from "./saved-page.js";
import type { Workspace } from "./workspace.js";

const setFragment = (fragment = ""): void => history.replaceState(null, "", location.href.split("#")[0] + fragment);

/** `undefined` if the log is too long for a link. */
export async function fragmentOf({ source, model }: Workspace): Promise<string | undefined> {
  return source.text === null ? undefined : toFragment({ ...outlookOf(model), log: source.text });
}

export function shareButton(workspace: Workspace): HTMLElement {
  const share = async (): Promise<void> => {
    const fragment = await fragmentOf(workspace);
    if (!fragment) {
      const action = { label: "Save as a page", act: () => void downloadPage(workspace) };
      return toast("This log is too long for a link. Save it as one file that opens anywhere, and send that.", {
        action,
      });
    }
    setFragment(fragment);
    toast(
      (await copy(location.href))
        ? "Link copied. The log is inside it; nothing was uploaded."
        : "The link is in the address bar. Copy it from there.",
    );
  };
  return button("Share link", share, { class: "primary" });
}

/** Opens what the address or the file holds, or else the draft. Returns the banner for a log that is someone else's. */
export function openFirstLog(workspace: Workspace): HTMLElement {
  const { model } = workspace;
  const goHome = (): void => {
    setFragment();
    void openOwn();
  };
  const banner = h(
    "p.banner",
    { hidden: true },
    "This is a shared log. Your own draft is untouched. ",
    button("Return to my draft", goHome, { class: "link" }),
  );
  const visit = (isVisiting: boolean): void => {
    workspace.isVisiting = isVisiting;
    banner.hidden = !isVisiting || !loadDraft();
  };

  async function openOwn(): Promise<void> {
    const draft = loadDraft();
    model.set({ quiz: false });
    // The example is nobody's draft until it is edited.
    visit(!draft);
    await (draft ? workspace.edit(draft.log, draft.settings) : workspace.open(FIRST_EXAMPLE));
    visit(false);
  }

  /** Returns whether there was one. */
  async function openShared(): Promise<boolean> {
    const shared = await fromFragment(location.hash).catch((error) => void toast(error.message, { isError: true }));
    const outlook = shared ?? (model.state.log ? undefined : savedLog());
    if (!outlook) return false;
    visit(true);
    isOpening = true;
    // First, so that a quiz never shows its answer.
    model.set({ quiz: outlook.quiz === true });
    const isShown = await workspace.open(
      outlook.log,
      "name" in outlook ? String(outlook.name) : "",
      outlook.settings,
      true,
    );
    isOpening = false;
    if (isShown) await restore(model, outlook);
    return true;
  }

  // A link in the address bar must not go stale. A visitor's edits live on in it, so that they survive a reload.
  let isOpening = false;
  workspace.onChange(async () => {
    if (isOpening || !model.state.log || !location.hash) return;
    const { source, settings, isVisiting } = workspace;
    const fragment =
      isVisiting && source.text !== null
        ? await toFragment({ settings, quiz: model.state.quiz, log: source.text })
        : "";
    if (source === workspace.source) setFragment(fragment);
  });
  addEventListener("hashchange", openShared);
  void openShared().then((wasShared) => (wasShared ? undefined : openOwn()));
  return banner;
}
