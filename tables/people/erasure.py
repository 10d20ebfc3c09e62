"""Erasing a person's names and progress. Their hands and results stay, under another name."""

from contextlib import suppress

from django.db.transaction import atomic
from django.utils import timezone

from tables.models import Alias, AssessmentRecord, DrillRecord, Person, Table
from tables.play import naming, transaction


def names_of(person: str) -> set[str]:
    """The names under this id that have not been removed."""
    used = Alias.objects.filter(people=person).values_list("name", flat=True).distinct()
    return {name for name in (Person.name_of(person), *used) if not naming.is_nameless(name)}


def remove_names(person: str) -> None:
    """Each table changes under its own lock, so call this outside any transaction."""
    names = names_of(person)
    known_as = set(map(naming.without_number, names))
    aliases = Alias.objects.filter(people=person, name__in=names)
    # A browser that was handed this person's seat may offer the same name at its next table.
    Person.objects.filter(aliases__in=aliases, name__in=names | known_as).exclude(pk=person).update(
        name=""
    )
    hosted = Alias.objects.filter(table__host=person, unclaimed=True)
    faces = Alias.objects.filter(people=person, face__gt=0)
    tables = aliases.values_list("table").union(*(a.values_list("table") for a in (hosted, faces)))
    for (table_id,) in sorted(tables):
        # If the table has expired meanwhile, it took the name with it.
        with suppress(Table.DoesNotExist), transaction.locked(table_id) as room:
            naming.erase(room, person, known_as)
    Person.objects.filter(pk=person).update(name="", face=0, colour=0, choices="")


def erase(person: str) -> None:
    for earlier in Person.ids_of(person):
        remove_names(earlier)
    forget_progress(person)


@atomic
def forget_progress(person: str) -> None:
    """Whoever stores an assessment holds the person's row, and so either sees this or is undone."""
    ids = Person.ids_of(person)
    Person.objects.filter(pk__in=ids).update(progress_since=timezone.now())
    DrillRecord.objects.filter(person__in=ids).delete()
    AssessmentRecord.objects.filter(holder__in=ids).delete()
