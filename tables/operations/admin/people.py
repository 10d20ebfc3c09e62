"""People, what they say, and where they are connected from."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from tables.models import Alias, Connection, Message, Person, StandingRecord
from tables.operations import moderation
from tables.operations.admin import search
from tables.operations.admin.base import ReadOnlyAdmin, link, names, table_link
from tables.people import erasure
from tables.wording.sentences import Name

_TABLES_SHOWN = 5


def _aliases(person: Person) -> list[Alias]:
    return [alias for each in (person, *person.merged.all()) for alias in each.aliases.all()]


class PersonAdmin(ReadOnlyAdmin):
    list_display = fields = ("person", "names_used", "tables", "created_at", "see_also")
    list_display_links = None
    ordering = ["-created_at"]
    search_fields = ["name"]
    search_help_text = "Any name that they have used, or the link of a table, a review or a hand."
    actions = ["remove_names"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Person]:
        return Person.objects.filter(merged_into=None).prefetch_related(
            "aliases", "merged__aliases"
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Person], search_term: str
    ) -> tuple[QuerySet[Person], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        players = StandingRecord.objects.filter(game__in=search.linked_games(term))
        aliases = Alias.objects.filter(
            Q(name__icontains=term)
            | Q(table__in=search.linked_tables(term))
            | Q(pk__in=players.values("alias"))
        )
        bearers = aliases.values(id_now=Coalesce("people__merged_into", "people"))
        found = Q(pk=term) | Q(name__icontains=term) | Q(pk__in=bearers)
        return queryset.filter(found), False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False  # Other people's histories point to the row.

    @admin.display(ordering="name")
    def person(self, person: Person) -> str:
        return str(person)

    @admin.display
    def names_used(self, person: Person) -> str:
        return names(sorted({alias.name for alias in _aliases(person) if alias.name}))

    @admin.display(description="Latest tables")
    def tables(self, person: Person) -> str:
        ids = sorted({alias.table_id for alias in _aliases(person)}, reverse=True)
        return format_html_join(", ", "{}", ([table_link(id)] for id in ids[:_TABLES_SHOWN]))

    @admin.display
    def see_also(self, person: Person) -> str:
        return format_html(
            "{} · {} · {}",
            link("Messages", "message_changelist", person=person.pk),
            link("Connections", "connection_changelist", person=person.pk),
            link("Block person", "block_add", person=person.pk),
        )

    @admin.action(description="Remove the names of selected people")
    def remove_names(self, request: HttpRequest, people: QuerySet[Person]) -> None:
        for person in people:
            erasure.erase(person.pk)
            # Nameless, or the admin's own history would keep what was removed.
            self.log_change(request, Person(pk=person.pk), "Name removed")
        self.message_user(request, f"Names removed: {len(people)}.")


class MessageAdmin(ReadOnlyAdmin):
    list_display = fields = ("text", "speaker", "place", "sent_at", "block")
    list_display_links = None
    ordering = ["-pk"]
    search_fields = ["text", "alias__name"]
    list_select_related = ["alias"]
    search_help_text = "Words of the message, or the speaker’s name."

    @admin.display
    def speaker(self, message: Message) -> str:
        return link(Name(message.alias.name or "Someone"), "person_changelist", q=message.person_id)

    @admin.display(description="Table")
    def place(self, message: Message) -> str:
        return table_link(message.table_id)

    @admin.display
    def block(self, message: Message) -> str:
        return link("Block person", "block_add", person=message.person_id)

    def get_deleted_objects(
        self, objs: Iterable[Message], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """The question quotes them. `__str__` must not, or the admin's history would keep them."""
        quoted: list[str] = [
            format_html("{}: {}", Name(m.alias.name or "Someone"), m.text) for m in objs
        ]
        return quoted, {"messages": len(quoted)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        moderation.remove_messages([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        moderation.remove_messages(queryset)


class ConnectionAdmin(ReadOnlyAdmin):
    list_display = fields = ("visitor", "place", "address", "block")
    list_display_links = None
    ordering = ["-pk"]
    search_fields = ["address"]
    search_help_text = "A network address, or part of one. These are the pages open now."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Connection]:
        name = Person.objects.filter(pk=OuterRef("person")).values("name")
        return Connection.objects.annotate(name=Subquery(name))

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False  # The page would only connect again.

    @admin.display
    def visitor(self, connection: Connection) -> str:
        return str(Person(pk=connection.person, name=vars(connection)["name"]))

    @admin.display(description="Table")
    def place(self, connection: Connection) -> str:
        return table_link(connection.table_id)

    @admin.display
    def block(self, connection: Connection) -> str:
        return format_html(
            "{} · {}",
            link("Block person", "block_add", person=connection.person),
            link("Block address", "block_add", address=connection.address),
        )
