// The legend and the zoom buttons.
import type { VNode } from "preact";
import { useModel } from "../../state/model.js";
import { Button } from "../../ui/controls.js";

export function Legend(): VNode {
  const { source, view } = useModel();
  if (source.summary.value?.isComparison && view.kind.value === "merged")
    return (
      <div class="legend">
        {Object.entries({ grew: "▲ grew", shrank: "▼ shrank", level: "within 5%" }).map(([trend, words]) => (
          <span key={trend} class={trend}>
            <span class="swatch" />
            {words}
          </span>
        ))}
      </div>
    );
  return (
    <div class="legend c0">
      <span>
        <span class="swatch" />
        running
      </span>
      <span>
        <span class="swatch waiting" />
        waiting
      </span>
    </div>
  );
}

export function ZoomButtons(): VNode {
  const { view } = useModel();
  const isOff = !view.isZoomed.value;
  return (
    <div class="joined">
      <Button label="Zoom out" isOff={isOff} onClick={() => view.zoomBy(0.5)}>
        −
      </Button>
      <Button label="Zoom in" onClick={() => view.zoomBy(2)}>
        +
      </Button>
      <Button label="Reset zoom" isOff={isOff} onClick={() => view.zoomTo()}>
        Reset
      </Button>
    </div>
  );
}
