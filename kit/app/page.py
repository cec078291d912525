"""A widget that shows the sections' HTML, and tells Python when one of their buttons is pressed."""

from collections.abc import Callable

import anywidget
import traitlets

from kit.app.templates import STYLE


class Page(anywidget.AnyWidget):
    """A button with ``data-control`` calls ``pressed(control, value)``. An error or a new warning scrolls to view."""

    _esm = """
    export default { render({ model, el }) {
      el.classList.add("kit", "tex2jax_ignore", "mathjax_ignore");
      const buttons = () => [...el.querySelectorAll("button")];
      const draw = () => {
        const focused = buttons().indexOf(document.activeElement);
        el.innerHTML = model.get("html");
        buttons()[focused]?.focus({ preventScroll: true });
      };
      draw();
      let warned = "";
      model.on("change:html", () => {
        draw();
        if (el.querySelector("progress")) return;
        const alert = el.querySelector("[role=alert]"), notes = el.querySelector("[role=note]") && el.textContent;
        if (alert || (notes && notes !== warned)) el.scrollIntoView({ block: "nearest" });
        warned = notes;
      });
      el.addEventListener("click", ({ target }) => {
        if (!target.dataset.control) return;
        model.send([target.dataset.control, target.value]);
        if (target.dataset.control !== "label") el.closest(".widget-tab").scrollIntoView({ block: "start" });
      });
      // JupyterLab would take these keys for its own commands.
      el.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && event.stopPropagation());
      el.dataset.lmSuppressShortcuts = "true";
    } };
    """
    _css = f"""{STYLE}
    .kit {{ color: var(--jp-content-font-color1); font-size: 14px; max-width: 76em; }}
    .kit-busy .widget-tab-contents {{ opacity: 0.35; }}
    .kit-workbench .lm-TabBar-content {{ flex-wrap: wrap; }}
    .kit-workbench .widget-tab > .lm-TabBar {{ max-height: none; }}
    .kit-workbench .widget-tab > .lm-TabBar .lm-TabBar-tab {{ flex: 0 0 auto; }}
    .kit-workbench .widget-inline-hbox {{ max-width: 98%; }}
    """
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, pressed: Callable[[str, str], None] | None = None) -> None:
        super().__init__()
        if pressed is not None:
            self.on_msg(lambda _widget, message, _buffers: pressed(*message))
