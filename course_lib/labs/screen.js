// The browser's half of screen.py: shows frames, says when it can be seen, and passes on input.

const ACKNOWLEDGE_EVERY = 4; // frames; each message costs the kernel a round trip

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Any change to the page, even to the same text, makes JupyterLab work out its layout again.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const stop = new AbortController();
  const { signal } = stop;
  const canvas = add(el, "canvas", "gamelab-picture");
  const status = add(el, "div", "gamelab-status");
  const note = add(el, "div", "gamelab-note");
  const error = add(el, "pre", "gamelab-error");
  [canvas.width, canvas.height] = model.get("size");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("description"));
  error.setAttribute("role", "alert");

  // A lab that has been replaced, or has lost its kernel, has nobody to send to.
  const send = (message) => {
    try {
      model.send({ view, ...message });
    } catch {}
  };

  let painted = 0;
  let acknowledged = 0;
  async function paint(message, buffers) {
    if (message.type !== "frame") return;
    const bitmap = await createImageBitmap(new Blob([buffers[0]], { type: "image/jpeg" }));
    if (message.number > painted) {
      painted = canvas.frameNumber = message.number;
      canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
      write(status, message.status);
      write(note, message.note);
      write(error, message.error);
    }
    bitmap.close();
    if (painted >= acknowledged + ACKNOWLEDGE_EVERY) {
      acknowledged = painted;
      send({ type: "seen", number: painted });
    }
  }
  model.on("msg:custom", paint);

  let onScreen = false;
  const report = () => send({ type: "visible", visible: onScreen && !document.hidden });
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1).isIntersecting;
    // The view is part of its lab only once it is on the page.
    if (onScreen && model.get("keys_used").length) listenForKeys();
    report();
  });
  observer.observe(el);
  document.addEventListener("visibilitychange", report, { signal });

  if (model.get("uses_pointer")) {
    canvas.classList.add("gamelab-drawable");
    const point = (event, pressed) => {
      const box = canvas.getBoundingClientRect(); // a narrow window shrinks the picture
      const x = ((event.clientX - box.left) * canvas.width) / box.width;
      const y = ((event.clientY - box.top) * canvas.height) / box.height;
      send({ type: "pointer", x, y, pressed });
    };
    const press = (event) => {
      if (event.button !== 0) return;
      event.preventDefault(); // or a drag would select the notebook's text
      canvas.setPointerCapture(event.pointerId);
      point(event, true);
    };
    const drag = (event) => canvas.hasPointerCapture(event.pointerId) && point(event, false);
    canvas.addEventListener("pointerdown", press, { signal });
    canvas.addEventListener("pointermove", drag, { signal });
  }

  // A click on a cell's prompt would leave the keys with a lab's box, and Shift+Enter would be lost.
  function leaveTheLab(event) {
    const lab = el.closest(".gamelab");
    if (lab?.contains(document.activeElement) && !lab.contains(event.target)) {
      event.target.closest?.(".jp-Cell")?.focus({ preventScroll: true });
    }
  }
  document.addEventListener("pointerdown", leaveTheLab, { signal, capture: true });

  // ipywidgets lets a person type in a ladder's readout, and then ignores what was typed.
  let shown = "";
  function onTyping(event) {
    const [readout, ladder] = [event.target, event.target.closest?.(".gamelab-ladder")];
    if (!readout.isContentEditable || !el.closest(".gamelab")?.contains(ladder)) return;
    if (event.type === "focusin") {
      shown = readout.textContent;
    } else if (event.type === "focusout") {
      const number = parseFloat(readout.textContent.replace(",", "."));
      const label = ladder.querySelector(".widget-label").textContent;
      readout.textContent = shown;
      if (Number.isFinite(number)) send({ type: "typed", label, number });
    } else if (event.key === "Enter") {
      event.preventDefault();
      event.stopPropagation();
      readout.blur();
    }
  }
  for (const type of ["focusin", "focusout", "keydown"]) {
    document.addEventListener(type, onTyping, { signal, capture: true });
  }

  let listening = false;
  function listenForKeys() {
    if (listening) return;
    listening = true;
    const lab = el.closest(".gamelab") ?? el;
    const held = new Set();
    const sendKeys = () => send({ type: "keys", held: [...held] });
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    lab.dataset.lmSuppressShortcuts = "true";

    function onKey(event) {
      if (event.key === "Escape") {
        send({ type: "escape" });
        el.closest(".jp-Cell")?.focus({ preventScroll: true });
        return;
      }
      event.stopPropagation(); // in the notebook, "a" adds a cell and "d d" deletes one
      if (event.target !== canvas || event.key === "Tab") return;
      if (event.type === "keydown" && (event.ctrlKey || event.metaKey || event.altKey)) return;
      event.preventDefault();
      if (event.repeat || !model.get("keys_used").includes(event.code)) return;
      if (event.type === "keydown") held.add(event.code);
      else held.delete(event.code);
      sendKeys();
    }
    lab.addEventListener("keydown", onKey, { signal });
    lab.addEventListener("keyup", onKey, { signal });
    canvas.addEventListener("blur", () => (held.clear(), sendKeys()), { signal });
    // After a click on Run or Reset, or beside the picture, the next keys are meant for the game.
    const takeFocus = (event) =>
      event.target.closest("input, select, .widget-slider") || canvas.focus({ preventScroll: true });
    lab.addEventListener("click", takeFocus, { signal });
  }

  return () => {
    stop.abort();
    observer.disconnect();
    model.off("msg:custom", paint);
    send({ type: "visible", visible: false });
  };
}

export default { render };
