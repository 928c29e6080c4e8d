from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobbies", "0006_one_meaning_for_each_field"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            "Lobby",
            "sent_out",
            models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True),
        ),
        migrations.AddField("Member", "alias", models.CharField(max_length=40, blank=True)),
        migrations.AddField("Member", "is_hidden", models.BooleanField(default=False)),
        migrations.AddField(
            "Member",
            "claimant",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
            ),
        ),
        migrations.AddField("PartyTable", "lineup", models.JSONField(default=list)),
    ]
