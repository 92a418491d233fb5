// The anywidget module. It carries corrections between a map's sandboxed frames and Python.

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(content: unknown) => void} send
 */

/** It runs even where the widget has no view, as when the frame is an ordinary output. @param {{model: Model}} context */
function initialize({ model }) {
  const frames = () =>
    [...document.querySelectorAll("iframe")].filter((frame) => frame.dataset.map === model.get("token"));
  const tell = () => {
    for (const frame of frames()) frame.contentWindow?.postMessage(model.get("draft"), "*");
  };
  /** @param {MessageEvent} event */
  const hear = ({ source, data }) => {
    if (!frames().some((frame) => frame.contentWindow === source)) return;
    if (data.document) model.send(data);
    else tell();
  };
  addEventListener("message", hear);
  model.on("change:draft", tell);
  tell();
  return () => removeEventListener("message", hear);
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  el.innerHTML = model.get("frame");
}

export default { initialize, render };
