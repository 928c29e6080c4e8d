from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobbies", "0005_move_parties")]

    operations = [
        migrations.DeleteModel("Party"),
        migrations.RenameModel("NewParty", "Party"),
        migrations.RemoveField("LobbySeat", "name"),
        migrations.RemoveField("LobbySeat", "table"),
        migrations.RemoveField("Round", "number"),
        migrations.RemoveField("Round", "table"),
        migrations.RemoveField("Round", "is_practice"),
        migrations.RemoveField("Round", "result"),
        migrations.RenameModel("Round", "LobbyMatch"),
        migrations.AlterField(
            "LobbyMatch",
            "lobby",
            models.ForeignKey("lobbies.lobby", models.CASCADE, related_name="played"),
        ),
        migrations.RenameModel("QueuePlace", "QueueTicket"),
        migrations.RenameField("QuickMatch", "table", "series"),
        migrations.RemoveConstraint("ChatLine", "a_line_said_once"),
        migrations.RenameField("ChatLine", "place", "topic"),
        migrations.AddConstraint(
            "ChatLine",
            models.UniqueConstraint(
                fields=("topic", "author", "command_id", "text"), name="a_line_said_once"
            ),
        ),
        migrations.RemoveConstraint("Presence", "a_presence"),
        migrations.RenameField("Presence", "place", "topic"),
        migrations.AddConstraint(
            "Presence",
            models.UniqueConstraint(fields=("topic", "player", "worker"), name="a_presence"),
        ),
    ]
