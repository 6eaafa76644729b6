import { useRef, type MouseEvent } from "react";

/**
 * Returns an `onClickCapture` handler that drops the later clicks of a double click, unless they hit what the first one hit.
 * A dialog may have opened or closed in between, or another row may have moved under the pointer.
 */
export function useSteadyClicks() {
  const first = useRef<EventTarget>(undefined);

  return (event: MouseEvent) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (event.detail <= 1) {
      first.current = event.target;
    } else if (button && event.target !== first.current) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
}
