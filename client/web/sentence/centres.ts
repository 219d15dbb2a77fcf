import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** How far the middle of each word is from the left of the box, as last drawn. */
export function useWordCentres(box: RefObject<HTMLElement | null>): number[] {
  const [centres, setCentres] = useState<number[]>([]);
  useLayoutEffect(() => {
    const { left } = box.current!.getBoundingClientRect();
    const rectangles = Array.from(box.current!.querySelectorAll(".form bdi"), (form) => form.getBoundingClientRect());
    const measured = rectangles.map(({ x, width }) => Math.round(x + width / 2 - left));
    if (String(measured) !== String(centres)) setCentres(measured);
  });
  return centres;
}
