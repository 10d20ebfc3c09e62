"""From guests to people with devices, from stored names to aliases, and from matches to games.

It is one transaction, so an interruption leaves the database as it was. No hand is rewritten, and
the large tables are renamed in place, where Django's own renames would have SQLite copy them.
"""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tables.guards.tokens
from tables.migrations import _from_format_1

CASCADE, PROTECT = django.db.models.deletion.CASCADE, django.db.models.deletion.PROTECT
RESTRICT = django.db.models.deletion.RESTRICT


def auto_id():
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def key(to, on_delete=CASCADE, related_name="+", kind=models.ForeignKey, **options):
    return kind(to=f"tables.{to}", on_delete=on_delete, related_name=related_name, **options)


def rename_column(table, old, new):
    return migrations.RunSQL(f"ALTER TABLE tables_{table} RENAME COLUMN {old} TO {new}")


class DeleteReviewModel(migrations.DeleteModel):
    """The review app's models move here, and must go in the same transaction."""

    def state_forwards(self, app_label, state):
        super().state_forwards("review", state)

    def database_forwards(self, app_label, schema_editor, from_state, to_state):
        super().database_forwards("review", schema_editor, from_state, to_state)


def check_constraints_at_once(apps, schema_editor):
    """PostgreSQL will not alter a table whose checks are still queued, and the queue would grow."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def run_deferred_sql(apps, schema_editor):
    """With any left over, Django would commit first, and record this migration only afterwards."""
    while schema_editor.deferred_sql:
        schema_editor.execute(schema_editor.deferred_sql.pop(0), None)


RENAMES = [
    migrations.RemoveConstraint("seat", "one_seat_a_guest"),
    # Once each table has its final name, renaming its model touches no row.
    migrations.AlterModelTable("guest", "tables_person"),
    migrations.AlterModelTable("match", "tables_game"),
    migrations.AlterModelTable("hand", "tables_hand"),
    migrations.AlterModelTable("standing", "tables_standing"),
    migrations.RenameModel("Guest", "Person"),
    migrations.RenameModel("Match", "GameRecord"),
    migrations.RenameModel("Hand", "HandRecord"),
    migrations.RenameModel("Standing", "StandingRecord"),
    migrations.RenameField("standingrecord", "guests", "people"),
    migrations.AlterModelTable("person", None),
    migrations.AlterModelOptions("person", {"verbose_name_plural": "people"}),
    migrations.AlterModelOptions("gamerecord", {}),
    migrations.AlterModelOptions("handrecord", {"ordering": ["game_id", "number"]}),
    migrations.SeparateDatabaseAndState(
        database_operations=[
            rename_column("block", "guest", "person"),
            rename_column("connection", "guest", "person"),
            rename_column("message", "guest_id", "person_id"),
            rename_column("seat", "guest_id", "person_id"),
            rename_column("table", "match_id", "game_id"),
            rename_column("hand", "match_id", "game_id"),
            rename_column("standing", "match_id", "game_id"),
        ],
        state_operations=[
            migrations.RemoveConstraint("handrecord", "one_hand_a_number"),
            migrations.RemoveConstraint("standingrecord", "one_standing_a_seat"),
            *(
                migrations.RenameField(model, "guest", "person")
                for model in ("block", "connection", "message", "seat")
            ),
            *(
                migrations.RenameField(model, "match", "game")
                for model in ("table", "handrecord", "standingrecord")
            ),
            migrations.AlterField("gamerecord", "table", key("table", related_name="games")),
            migrations.AddConstraint(
                "handrecord",
                models.UniqueConstraint(fields=("game", "number"), name="one_hand_a_number"),
            ),
            migrations.AddConstraint(
                "standingrecord",
                models.UniqueConstraint(fields=("game", "seat"), name="one_standing_a_seat"),
            ),
        ],
    ),
    migrations.AddConstraint(
        "seat",
        models.UniqueConstraint(
            condition=models.Q(left=False), fields=("table", "person"), name="one_seat_a_person"
        ),
    ),
]

ADDITIONS = [
    migrations.AddField("person", "merged_into", key("person", PROTECT, "merged", null=True)),
    migrations.CreateModel(
        "Device",
        [
            (
                "id",
                models.CharField(editable=False, max_length=32, primary_key=True, serialize=False),
            ),
            ("person", key("person", PROTECT, "devices")),
            ("label", models.CharField(blank=True, max_length=60)),
            ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
        ],
    ),
    migrations.CreateModel(
        "PrivateLink",
        [
            ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
            (
                "kind",
                models.CharField(
                    choices=[
                        ("device", "Device"),
                        ("recovery", "Recovery"),
                        ("history", "History"),
                    ],
                    max_length=8,
                ),
            ),
            ("person", key("person")),
            ("made_by", key("device")),
            ("made_at", models.DateTimeField()),
        ],
        options={
            "constraints": [
                models.UniqueConstraint(fields=("person", "kind"), name="one_link_a_kind")
            ]
        },
    ),
    migrations.CreateModel(
        "JoinRequest",
        [
            ("id", auto_id()),
            ("person", key("person", kind=models.OneToOneField)),
            ("invited_by", key("device")),
            ("device", key("device", kind=models.OneToOneField)),
            ("asker", key("person")),
            ("code", models.CharField(max_length=4)),
            ("made_at", models.DateTimeField()),
        ],
    ),
    migrations.CreateModel(
        "Mute",
        [("id", auto_id()), ("person", key("person")), ("muted", key("person"))],
        options={
            "constraints": [
                models.UniqueConstraint(fields=("person", "muted"), name="one_mute_a_pair")
            ]
        },
    ),
    migrations.CreateModel(
        "Grant",
        [
            ("id", auto_id()),
            ("reader", models.CharField(max_length=32)),
            ("owner", key("person")),
            ("giver", models.CharField(db_index=True, max_length=32)),
            ("made_by", key("device")),
        ],
        options={
            "constraints": [
                models.UniqueConstraint(fields=("reader", "owner"), name="one_grant_a_pair")
            ]
        },
    ),
    migrations.CreateModel(
        "Share",
        [
            ("id", auto_id()),
            ("hand", key("handrecord", related_name="shares")),
            ("seat", models.PositiveIntegerField()),
            (
                "token",
                models.CharField(
                    default=tables.guards.tokens.new_token, max_length=20, unique=True
                ),
            ),
            ("made_by", key("device")),
        ],
        options={
            "constraints": [
                models.UniqueConstraint(fields=("hand", "seat"), name="one_share_a_holder")
            ]
        },
    ),
    migrations.CreateModel(
        "Alias",
        [
            ("id", auto_id()),
            ("table", key("table", related_name="aliases")),
            ("name", models.CharField(blank=True, max_length=28)),
            ("people", models.ManyToManyField(related_name="aliases", to="tables.person")),
            ("unclaimed", models.BooleanField(default=False)),
        ],
    ),
    migrations.AddField("seat", "alias", key("alias", RESTRICT, "seats", null=True)),
    migrations.AddField("message", "alias", key("alias", RESTRICT, "messages", null=True)),
    migrations.AddField("standingrecord", "alias", key("alias", RESTRICT, "standings", null=True)),
    migrations.AddField("standingrecord", "net", models.IntegerField(null=True)),
    migrations.AddField("seat", "lender", key("person", PROTECT, null=True)),
    migrations.AddField("seat", "link_made_by", models.CharField(blank=True, max_length=32)),
    migrations.AddField(
        "connection", "device", models.CharField(max_length=32, default=""), preserve_default=False
    ),
]

REMOVALS = [
    DeleteReviewModel("HistoryLink"),
    DeleteReviewModel("Grant"),
    DeleteReviewModel("Share"),
    migrations.RemoveField("seat", "name"),
    migrations.RemoveField("message", "name"),
    migrations.RemoveField("standingrecord", "name"),
    migrations.AlterField("seat", "alias", key("alias", RESTRICT, "seats")),
    migrations.AlterField("message", "alias", key("alias", RESTRICT, "messages")),
    migrations.AlterField("standingrecord", "alias", key("alias", RESTRICT, "standings")),
    migrations.AlterField(
        "seat",
        "done_by_clock",
        models.CharField(
            blank=True,
            choices=[("fold", "Fold"), ("check", "Check"), ("pat", "Pat"), ("ready", "Ready")],
            max_length=20,
        ),
    ),
]


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_acting_host"), ("review", "0001_initial")]

    operations = [
        migrations.RunPython(check_constraints_at_once),
        *RENAMES,
        *ADDITIONS,
        migrations.RunPython(run_deferred_sql),
        migrations.RunPython(check_constraints_at_once),
        migrations.RunPython(_from_format_1.convert),
        *REMOVALS,
        migrations.RunPython(run_deferred_sql),
    ]
