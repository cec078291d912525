"""Buttons that hand a file to the browser. The file is made only when its button is pressed."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import traitlets


class Downloads(anywidget.AnyWidget):
    """A button for each name. ``make(name)`` gives the content, or None if it could not."""

    _esm = """
    export default { render({ model, el }) {
      const asked = new Set();
      for (const name of model.get("names")) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "jupyter-button widget-button";
        button.style.margin = "2px";
        button.textContent = name;
        button.onclick = () => { asked.add(name); model.send(name); };
      }
      model.on("msg:custom", (name, buffers) => {
        if (!asked.delete(name)) return;  // Another view of this widget asked.
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob(buffers));
        link.download = name;
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      });
    } };
    """
    names = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, names: Iterable[str], make: Callable[[str], bytes | None]) -> None:
        super().__init__(names=list(names))
        self._make = make
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, name: str, _buffers: Any) -> None:
        if (content := self._make(name)) is not None:
            self.send(name, [content])
