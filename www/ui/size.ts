// The size of a box, as a signal.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

export interface Size {
  /** 0 while a guest is off screen. */
  width: number;
  height: number;
  /** The height that there is to fill, or 0 if the box is as high as its content. */
  room: number;
  fontSize: number;
  /** Device pixels to a CSS pixel. */
  ratio: number;
}

export function useSize(
  box: RefObject<HTMLElement | null>,
  isGuest: boolean,
): ReadonlySignal<Size> & { measure(): void } {
  const size = useSignal<Size>({ width: 0, height: 0, room: 0, fontSize: 14, ratio: 1 });
  const isSeen = useSignal(!isGuest);
  const measure = (): void => {
    if (!box.current || !isSeen.peek()) return;
    const { clientWidth: width, clientHeight: height } = box.current;
    const { fontSize, position } = getComputedStyle(box.current);
    const room = position === "absolute" ? height : 0;
    const now = { width, height, room, fontSize: Number.parseFloat(fontSize) || 14, ratio: devicePixelRatio };
    if (JSON.stringify(now) !== JSON.stringify(size.peek())) size.value = now;
  };
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    // Changing the canvas from within the observer would have it observe again in the same frame.
    const resizing = new ResizeObserver(() => requestAnimationFrame(measure));
    const onSeen = (entries: IntersectionObserverEntry[]): void => {
      isSeen.value ||= entries.some(({ isIntersecting }) => isIntersecting);
      measure();
    };
    const scrolling = new IntersectionObserver(onSeen, { rootMargin: "200px" });
    for (const observer of [resizing, scrolling]) observer.observe(element);
    // The box's size stays the same when the window moves to a screen with another ratio.
    element.addEventListener("pointerenter", measure);
    return () => {
      for (const observer of [resizing, scrolling]) observer.disconnect();
    };
  }, []);
  return Object.assign(size, { measure });
}
