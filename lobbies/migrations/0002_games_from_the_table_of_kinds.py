from django.db import migrations, models

import games.kinds


class Migration(migrations.Migration):
    dependencies = [
        ("lobbies", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="lobby",
            name="game",
            field=models.CharField(
                choices=games.kinds.lobby_choices, max_length=10, verbose_name="game"
            ),
        ),
    ]
