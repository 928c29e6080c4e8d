"""The editors' addresses, below whichever place serves them."""

from collections.abc import Mapping
from typing import Final

from frontend.designs import creating, editor, revisions, transfer, trials
from frontend.designs.base import DesignView

Routes = Mapping[str, tuple[str, type[DesignView]]]

_SHARED: Final[Routes] = {
    "add": ("add/", creating.NewView),
    "import": ("import/", transfer.ImportView),
    "picture": ("picture/", editor.PictureView),
    "check": ("<int:pk>/check/", editor.CheckView),
    "save": ("<int:pk>/save/", editor.SaveView),
    "copy": ("<int:pk>/copy/", editor.CopyView),
    "drawing": ("<int:pk>/drawing/", editor.DrawingView),
    "revisions": ("<int:pk>/revisions/", revisions.RevisionsView),
    "export": ("<int:pk>/export/", transfer.ExportView),
    "solo": ("<int:pk>/solo/", trials.SoloView),
}
ROUTES: Final[Mapping[str, Routes]] = {
    "layout": {**_SHARED, "generate": ("generate/", editor.GenerateView)},
    "tile_set": {
        **_SHARED,
        "schema": ("schema/", transfer.SchemaView),
        "playtest": ("playtest/", trials.PlayTestView),
    },
}
