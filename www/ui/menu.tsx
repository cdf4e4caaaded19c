// A button that opens a list of others. It does without `popover`, which older tablets lack.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const MARGIN = 8;

/** A click on any button in it closes it, unless that button is of the class `stays`. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const [isOpen, menu] = [useSignal(false), useRef<HTMLDivElement>(null)];
  const buttons = (): HTMLElement[] => [...(menu.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => {
    const list = menu.current?.querySelector<HTMLElement>(".menu-list");
    if (!list) return;
    // Its content can come later, and make it wider.
    const keepInWindow = new ResizeObserver(() => {
      list.style.translate = "";
      const { left, right } = list.getBoundingClientRect();
      list.style.translate = `${Math.max(MARGIN - left, Math.min(0, document.documentElement.clientWidth - MARGIN - right))}px`;
    });
    keepInWindow.observe(list);
    const listening = new AbortController();
    const closeIfOutside = ({ target }: Event): void => {
      isOpen.value &&= Boolean(menu.current?.contains(target as Node));
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeIfOutside, listening);
    return () => {
      listening.abort();
      keepInWindow.disconnect();
    };
  }, [isOpen.value]);

  const close = (): void => {
    isOpen.value = false;
    if (menu.current?.matches(":focus-within")) buttons()[0].focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (by === undefined || !isOpen.value) return;
    event.preventDefault();
    event.stopPropagation();
    if (by)
      buttons()
        .at((buttons().indexOf(event.target as HTMLElement) + by) % buttons().length)
        ?.focus();
    else close();
  };
  const onClick = ({ target }: MouseEvent): void => {
    if ((target as Element).closest(".menu-list button:not(.stays)")) close();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the events come from the buttons inside it
    <div class="menu" ref={menu} onKeyDown={onKeyDown} onClick={onClick}>
      <button
        type="button"
        aria-expanded={isOpen.value}
        onClick={() => {
          isOpen.value = !isOpen.value;
        }}
      >
        {label} <span aria-hidden="true">▾</span>
      </button>
      {isOpen.value && <div class="menu-list">{children}</div>}
    </div>
  );
}
