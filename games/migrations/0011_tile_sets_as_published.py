import json
from typing import Any

from django.db import migrations


def describe_as_published(apps: Any, _editor: Any) -> None:
    """A set that was edited while withdrawn had taken its draft's title and ruleset."""
    for tile_set in apps.get_model("games", "TileSet").objects.iterator():
        if version := tile_set.current or tile_set.versions.order_by("number").last():
            published = json.loads(version.content)
            tile_set.title, tile_set.ruleset = published["title"], published["ruleset"]
            tile_set.save(update_fields=["title", "ruleset"])


class Migration(migrations.Migration):
    dependencies = [("games", "0010_programs_and_days")]

    operations = [migrations.RunPython(describe_as_published, migrations.RunPython.noop)]
